import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { HopsmithError } from "../errors.js";
import type { Observed } from "../events.js";
import { dataFolder } from "../folders.js";
import { createDriver } from "../graph/neo4j-database.js";
import { freePort, type ServerProcess, startServer } from "../server-process.js";
import { ensureJars } from "./distribution.js";
import { javaCommand, requireJava } from "./programs.js";
import { serverSettings } from "./settings.js";

export interface LocalNeo4jOptions extends Observed {
  /** Holds the database and its password. Default: a folder in the user's data folder. */
  folder?: string | undefined;
  /** Default: 7687. Pass 0 for any free port. */
  boltPort?: number | undefined;
  /** Default: 7474. Pass 0 for any free port. */
  httpPort?: number | undefined;
}

export interface LocalNeo4j extends ServerProcess {
  uri: string;
  username: string;
  password: string;
  browserUrl: string;
}

const USERNAME = "neo4j";
const FACTORY_PASSWORD = "neo4j";

/** Runs Neo4j Community with Neo4j Browser on the loopback interface, until disposed. */
export async function startLocalNeo4j(options: LocalNeo4jOptions = {}): Promise<LocalNeo4j> {
  await requireJava();
  const boltPort = await portFor(options.boltPort ?? 7687, "--port");
  const httpPort = await portFor(options.httpPort ?? 7474, "--http-port");
  const jars = await ensureJars(options);
  const home = resolve(options.folder ?? join(dataFolder(), "neo4j"));
  await mkdir(join(home, "logs"), { recursive: true, mode: 0o700 });
  await writeFile(join(home, "neo4j.conf"), serverSettings({ boltPort, httpPort }));
  const password = await storedPassword(join(home, "password"));

  const uri = `bolt://127.0.0.1:${boltPort}`;
  const browserUrl = `http://127.0.0.1:${httpPort}/browser/`;
  const server = await startServer({
    command: javaCommand(),
    args: javaArguments(jars, home),
    logFile: join(home, "logs", "console.log"),
    // The web server is the last part of Neo4j to come up.
    readyUrl: browserUrl,
    signal: options.signal,
  });
  if (!server) {
    throw new HopsmithError(
      "store-unavailable",
      `Neo4j did not start. Another one may be using ${home}; the reason is in ${join(home, "logs")}.`,
    );
  }
  await replaceFactoryPassword(uri, password).catch(async (error) => {
    await server[Symbol.asyncDispose]();
    throw error;
  });
  return { ...server, uri, username: USERNAME, password, browserUrl };
}

function javaArguments(jars: string, home: string): string[] {
  return [
    ...["java.nio", "java.io", "sun.nio.ch"].map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`),
    "-Xmx2g",
    "-cp",
    join(jars, "*"),
    "org.neo4j.server.CommunityEntryPoint",
    `--home-dir=${home}`,
    `--config-dir=${home}`,
  ];
}

function portFor(port: number, flag: string): Promise<number> {
  return freePort(port).catch(() => {
    throw new HopsmithError(
      "store-unavailable",
      `Port ${port} is taken, perhaps by a running Neo4j. Stop that, or pass ${flag}.`,
    );
  });
}

async function storedPassword(path: string): Promise<string> {
  if (!existsSync(path)) await writeFile(path, randomBytes(16).toString("hex"), { mode: 0o600, flush: true });
  return (await readFile(path, "utf8")).trim();
}

/** A new database accepts the factory password once, and only to change it. */
async function replaceFactoryPassword(uri: string, password: string): Promise<void> {
  const driver = createDriver({ uri, username: USERNAME, password: FACTORY_PASSWORD });
  try {
    const change = "ALTER CURRENT USER SET PASSWORD FROM $factory TO $password";
    await driver.executeQuery(change, { factory: FACTORY_PASSWORD, password }, { database: "system" });
  } catch (error) {
    const wasChangedBefore = (error as { code?: string }).code === "Neo.ClientError.Security.Unauthorized";
    if (!wasChangedBefore) throw error;
  } finally {
    await driver.close();
  }
}
