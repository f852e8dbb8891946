import { spawn } from "node:child_process";
import { once } from "node:events";
import { packagedFile } from "../../src/folders.js";

/** Starts the built command line. `ended` gives its exit code and all that it printed. */
export function start(args, { cwd, env } = {}) {
  const child = spawn(process.execPath, [packagedFile("dist/src/cli/main.js"), ...args], {
    cwd,
    env: { ...process.env, ...env },
  });
  const printed = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      printed[stream] += text;
    });
  }
  const ended = once(child, "close").then(([code]) => ({ code, ...printed }));
  const until = async (stream, pattern) => {
    while (!pattern.test(printed[stream])) {
      const result = await Promise.race([once(child[stream], "data"), ended]);
      if (result.code !== undefined)
        throw new Error(`It ended without printing ${pattern}: ${result.stderr}`);
    }
    return printed[stream];
  };
  return { child, ended, until };
}

export const hopsmith = (args, options) => start(args, options).ended;

export const jsonLines = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
