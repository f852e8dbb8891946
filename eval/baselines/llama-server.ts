import { randomBytes } from "node:crypto";
import { HopsmithError } from "../../src/errors.js";
import { freePort, startServer } from "../../src/server-process.js";
import { toolPath } from "../lab/tools.js";

export interface Endpoint {
  /** The root of its OpenAI-compatible API. */
  url: string;
  key: string;
}

/** Calls that the server works on together, and that each peer is told to make. */
export const PARALLEL_CALLS = 4;

const ARGUMENTS = {
  chat: ["--parallel", `${PARALLEL_CALLS}`, "--ctx-size", `${PARALLEL_CALLS * 4096}`],
  embeddings: ["--embeddings", "--ctx-size", "512", "--parallel", "1"],
};

/** Serves a GGUF on the loopback interface until disposed. The key keeps web pages from calling it. */
export async function startLlamaServer(
  use: keyof typeof ARGUMENTS,
  model: string,
  { seed, logFile, signal }: { seed: number; logFile: string; signal: AbortSignal },
): Promise<Endpoint & AsyncDisposable> {
  const [port, key] = [await freePort(), randomBytes(16).toString("hex")];
  const address = ["--host", "127.0.0.1", "--port", `${port}`, "--api-key", key, "--offline"];
  const server = await startServer({
    command: toolPath("llamaServer"),
    args: ["--model", model, "--seed", `${seed}`, ...address, ...ARGUMENTS[use]],
    readyUrl: `http://127.0.0.1:${port}/health`,
    logFile,
    signal,
  });
  if (!server)
    throw new HopsmithError(
      "model-unavailable",
      `llama-server did not start with ${model}. The reason is in ${logFile}.`,
    );
  return { url: `http://127.0.0.1:${port}/v1`, key, [Symbol.asyncDispose]: server[Symbol.asyncDispose] };
}
