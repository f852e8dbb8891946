import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { HopsmithError, messageOf } from "../../src/errors.js";
import { cacheFolder, packagedFile } from "../../src/folders.js";

/** Where `eval/setup.sh` puts each tool, and the part of it that does. */
const TOOLS = {
  baselineModel: { path: "SmolLM2-1.7B-Instruct.q4_0.gguf", part: "reader model" },
  embedder: { path: "all-MiniLM-L6-v2.gguf", part: "reader model" },
  llamaServer: { path: "llama.cpp/build/bin/llama-server", part: "reader model" },
  reader: { path: "reader/bin/python", part: "reader" },
  ragas: { path: "ragas/bin/python", part: "peers" },
  deepeval: { path: "deepeval/bin/python", part: "peers" },
};

export function toolPath(tool: keyof typeof TOOLS): string {
  const path = join(cacheFolder(), "eval", TOOLS[tool].path);
  if (existsSync(path)) return path;
  throw new HopsmithError(
    "missing-program",
    `This needs ${path}. Install it with: bash ${packagedFile("eval/setup.sh")} ${TOOLS[tool].part}`,
  );
}

/** Runs a script of `eval/python`, which reads one JSON value and prints another. */
export async function runPython<Output>(
  environment: "reader" | "ragas" | "deepeval",
  name: string,
  input: unknown,
  signal: AbortSignal,
): Promise<Output> {
  const lines: string[] = [];
  const script = packagedFile(`eval/python/${name}.py`);
  await runScript(toolPath(environment), script, { input, signal, onLine: (line) => lines.push(line) });
  return JSON.parse(lines.join("\n"));
}

/** Gives a Python script `input` as JSON, and passes on each line that it prints. */
export async function runScript(
  python: string,
  script: string,
  { input, signal, onLine }: { input: unknown; signal: AbortSignal | undefined; onLine(line: string): void },
): Promise<void> {
  const child = spawn(python.includes(sep) ? resolve(python) : python, ["-B", script], {
    signal,
    // DeepEval leaves files in its working folder.
    cwd: cacheFolder(),
    env: { ...process.env, PYTHONUTF8: "1" },
  });
  // A script that fails before it has read its input is reported by its exit code.
  child.stdin.on("error", () => {}).end(JSON.stringify(input));
  createInterface(child.stdout).on("line", onLine);
  const [log, [code]] = await Promise.all([text(child.stderr), once(child, "close")]).catch((error) => [
    messageOf(error),
    [],
  ]);
  signal?.throwIfAborted();
  if (code === 0) return;
  throw new HopsmithError(
    "missing-program",
    `${script} failed (${String(log).trim().split("\n").at(-1)}). Run eval/setup.sh again, then this command.`,
  );
}
