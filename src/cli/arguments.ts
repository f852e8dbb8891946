import { InvalidArgumentError, Option } from "commander";
import { CHECKS, DEFAULTS, MOST_HOPS } from "../limits.js";

/** Options that several commands share. */
export const shared = {
  hops: () =>
    new Option("--hops <list>", `hop counts, such as 2 or 1,3 or 1-${MOST_HOPS}`)
      .argParser(hopList)
      .default(DEFAULTS.hops, "1-3"),
  model: () =>
    new Option(
      "--model <model>",
      "a GGUF path, hf:user/repo/file.gguf, a server's URL or provider:name (default: hopsmith's own)",
    ),
  prompts: () =>
    new Option(
      "--prompts <variant>",
      "tuned, tuned-whole, instruct, instruct-whole or a file (default: to suit the model)",
    ),
  checks: () =>
    new Option(
      "--checks <which>",
      "none is the paper's method as published, for comparison (default: all)",
    ).choices(CHECKS),
};

export function wholeNumber(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError("Give a whole number.");
  return Number(value);
}

export function port(value: string): number {
  if (wholeNumber(value) > 65_535) throw new InvalidArgumentError("Give a port from 0 to 65535.");
  return Number(value);
}

function hopList(value: string): number[] {
  return value.split(",").flatMap((part) => {
    const [, first = "0", last = first] = part.match(/^\s*(\d+)(?:-(\d+))?\s*$/) ?? [];
    const [from, to] = [Number(first), Number(last)];
    if (from < 1 || to < from || to > MOST_HOPS) {
      throw new InvalidArgumentError(`Give hop counts from 1 to ${MOST_HOPS}, such as 2 or 1,3 or 1-4.`);
    }
    return Array.from({ length: to - from + 1 }, (_, index) => from + index);
  });
}
