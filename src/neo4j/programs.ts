import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { HopsmithError } from "../errors.js";

export const run = promisify(execFile);

const OLDEST_JAVA = 17;

export const javaCommand = () =>
  process.env.JAVA_HOME ? join(process.env.JAVA_HOME, "bin", "java") : "java";

/** Java's major version, once it is known to be new enough for Neo4j. */
export async function requireJava(): Promise<number> {
  const { stderr } = await run(javaCommand(), ["-version"]).catch(() => ({ stderr: "" }));
  const version = Number(stderr.match(/version "(\d+)/)?.[1]);
  if (version >= OLDEST_JAVA) return version;
  throw new HopsmithError(
    "missing-program",
    `Neo4j needs Java ${OLDEST_JAVA} or later. Install it (apt install default-jre-headless, or brew install openjdk@21), or leave Neo4j out: the embedded store needs no Java.`,
  );
}

export async function requireMaven(): Promise<void> {
  await run("mvn", ["--version"]).catch(() => {
    throw new HopsmithError(
      "missing-program",
      "Fetching Neo4j needs Maven. Install it (apt install maven, or brew install maven) and run the command again.",
    );
  });
}
