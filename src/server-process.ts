import { spawn } from "node:child_process";
import { once } from "node:events";
import { open } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { setTimeout } from "node:timers/promises";

export interface ServerCommand {
  command: string;
  args: string[];
  /** Takes all that the server prints. */
  logFile: string;
  /** Answers with success once the server is ready. */
  readyUrl: string;
  signal?: AbortSignal | undefined;
}

export interface ServerProcess extends AsyncDisposable {
  /** Settles when the process has ended. */
  stopped: Promise<unknown>;
}

const START_TIMEOUT_MS = 120_000;

/** Returns `port` if it is free on the loopback interface, and throws if not. 0 gives any free one. */
export async function freePort(port = 0): Promise<number> {
  const probe = createServer().listen(port, "127.0.0.1");
  await once(probe, "listening");
  const { port: chosen } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return chosen;
}

/** Runs a server until it is disposed or this process ends. Gives nothing if it does not come up. */
export async function startServer(server: ServerCommand): Promise<ServerProcess | undefined> {
  const { command, args, logFile, readyUrl, signal } = server;
  await using log = await open(logFile, "w");
  const child = spawn(command, args, { stdio: ["ignore", log.fd, log.fd] });
  await once(child, "spawn");
  const stopped = once(child, "close");
  const kill = () => child.kill();
  process.once("exit", kill);
  const stop = async () => {
    process.off("exit", kill);
    kill();
    await stopped;
  };

  const deadline = Date.now() + START_TIMEOUT_MS;
  while (child.exitCode === null && child.signalCode === null && Date.now() < deadline && !signal?.aborted) {
    const response = await fetch(readyUrl, { signal }).catch(() => undefined);
    await response?.body?.cancel();
    if (response?.ok) return { stopped, [Symbol.asyncDispose]: stop };
    await setTimeout(200);
  }
  await stop();
  signal?.throwIfAborted();
  return undefined;
}
