import { type ChildProcess, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, open, readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { HopsmithError } from "../errors.js";
import type { Observed } from "../events.js";
import { dataFolder } from "../folders.js";
import { createDriver } from "../graph/neo4j-database.js";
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

export interface LocalNeo4j extends AsyncDisposable {
  uri: string;
  username: string;
  password: string;
  browserUrl: string;
  /** Settles when the server's process has ended. */
  stopped: Promise<unknown>;
}

const USERNAME = "neo4j";
const FACTORY_PASSWORD = "neo4j";
const START_TIMEOUT_MS = 120_000;

/** Runs Neo4j Community with Neo4j Browser on the loopback interface, until disposed. */
export async function startLocalNeo4j(options: LocalNeo4jOptions = {}): Promise<LocalNeo4j> {
  await requireJava();
  const boltPort = await freePort(options.boltPort ?? 7687, "--port");
  const httpPort = await freePort(options.httpPort ?? 7474, "--http-port");
  const jars = await ensureJars(options);
  const home = resolve(options.folder ?? join(dataFolder(), "neo4j"));
  await mkdir(join(home, "logs"), { recursive: true, mode: 0o700 });
  await writeFile(join(home, "neo4j.conf"), serverSettings({ boltPort, httpPort }));
  const password = await storedPassword(join(home, "password"));

  await using log = await open(join(home, "logs", "console.log"), "w");
  const server = spawn(javaCommand(), javaArguments(jars, home), { stdio: ["ignore", log.fd, log.fd] });
  const stopped = once(server, "close");
  const kill = () => server.kill();
  process.once("exit", kill);
  const stop = async () => {
    process.off("exit", kill);
    kill();
    await stopped;
  };

  const uri = `bolt://127.0.0.1:${boltPort}`;
  const browserUrl = `http://127.0.0.1:${httpPort}/browser/`;
  try {
    await untilServing(browserUrl, server, home, options.signal);
    await replaceFactoryPassword(uri, password);
  } catch (error) {
    await stop();
    throw error;
  }
  return { uri, username: USERNAME, password, browserUrl, stopped, [Symbol.asyncDispose]: stop };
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

async function freePort(port: number, flag: string): Promise<number> {
  const probe = createServer().listen(port, "127.0.0.1");
  await once(probe, "listening").catch(() => {
    throw new HopsmithError(
      "store-unavailable",
      `Port ${port} is taken, perhaps by a running Neo4j. Stop that, or pass ${flag}.`,
    );
  });
  const { port: chosen } = probe.address() as { port: number };
  await once(probe.close(), "close");
  return chosen;
}

async function storedPassword(path: string): Promise<string> {
  if (!existsSync(path)) await writeFile(path, randomBytes(16).toString("hex"), { mode: 0o600, flush: true });
  return (await readFile(path, "utf8")).trim();
}

/** The web server is the last part of Neo4j to come up. */
async function untilServing(
  url: string,
  server: ChildProcess,
  home: string,
  signal: AbortSignal | undefined,
) {
  const deadline = Date.now() + START_TIMEOUT_MS;
  while (server.exitCode === null && server.signalCode === null && Date.now() < deadline) {
    const response = await fetch(url, { method: "HEAD", signal }).catch(() => undefined);
    if (response?.ok) return;
    await setTimeout(200, undefined, { signal });
  }
  throw new HopsmithError(
    "store-unavailable",
    `Neo4j did not start. Another one may be using ${home}; the reason is in ${join(home, "logs")}.`,
  );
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
