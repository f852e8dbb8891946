import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { HopsmithError } from "../errors.js";
import type { Observed } from "../events.js";
import { cacheFolder } from "../folders.js";
import { requireMaven, run } from "./programs.js";

const VERSION = "5.26.30";

const ARTIFACTS = [
  ["org.neo4j", "neo4j", VERSION],
  ["org.neo4j.app", "neo4j-server", VERSION],
  ["org.neo4j.client", "neo4j-browser", "5.24.0"],
].map(
  ([group, artifact, version]) =>
    `<dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version></dependency>`,
);

const POM = `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>hopsmith</groupId><artifactId>neo4j</artifactId><version>1</version>
  <dependencies>${ARTIFACTS.join("")}</dependencies>
</project>`;

export const jarsFolder = () => join(cacheFolder(), `neo4j-${VERSION}`);

/** Neo4j Community is GPL-3, so it is fetched on first use and run as a program of its own, never bundled. */
export async function ensureJars({ signal, onEvent }: Observed): Promise<string> {
  if (existsSync(jarsFolder())) return jarsFolder();
  await requireMaven();
  onEvent?.({
    type: "notice",
    message: `Fetching Neo4j Community ${VERSION} with Maven (about 130 MB, once).`,
  });

  await mkdir(cacheFolder(), { recursive: true });
  const scratch = await mkdtemp(`${jarsFolder()}.part-`);
  try {
    await writeFile(join(scratch, "pom.xml"), POM);
    const goal = ["dependency:copy-dependencies", "-DincludeScope=runtime", "-DoutputDirectory=jars"];
    await run("mvn", ["--batch-mode", "--quiet", ...goal], { cwd: scratch, signal });
    await rename(join(scratch, "jars"), jarsFolder());
  } catch (error) {
    signal?.throwIfAborted();
    if (existsSync(jarsFolder())) return jarsFolder(); // another process got there first
    const reason =
      String((error as { stdout?: string }).stdout).match(/ERROR\S* (.{1,200})/)?.[1] ?? "no reason given";
    throw new HopsmithError(
      "download-failed",
      `Maven could not fetch Neo4j (${reason}). Check the connection, then run the command again.`,
      { cause: error },
    );
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
  return jarsFolder();
}
