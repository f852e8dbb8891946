import { readFileSync } from "node:fs";
import { Command, InvalidArgumentError, Option } from "commander";
import { packagedFile } from "../folders.js";
import { DEFAULTS, MOST_HOPS, SPREADS } from "../limits.js";

const EXAMPLES = `
Examples:
  hopsmith generate chapter.md --hops 1-3 --count 10
  hopsmith generate docs/ --hops 2 --spread document --out questions.jsonl
  hopsmith graph chapter.md --facts`;

/** Each command's code is imported when it runs, so that `--help` loads next to nothing. */
export function program(): Command {
  const { version, description } = JSON.parse(readFileSync(packagedFile("package.json"), "utf8"));
  const hopsmith = new Command("hopsmith")
    .description(description)
    .version(version)
    .addHelpText("after", EXAMPLES)
    .exitOverride();

  withModelAndStore(
    hopsmith
      .command("generate")
      .description("make questions from files and folders")
      .argument("<path...>", "text, Markdown or Word files, or folders of them")
      .addOption(
        new Option("--hops <list>", `hop counts, such as 2 or 1,3 or 1-${MOST_HOPS}`)
          .argParser(hopList)
          .default(DEFAULTS.hops, "1-3"),
      )
      .option("--count <n>", "questions for each hop count", wholeNumber, DEFAULTS.count)
      .option("--seed <n>", "another seed gives other questions", wholeNumber, DEFAULTS.seed)
      .option("--answer <text>", "only questions with this answer")
      .option("--about <topic>", "only questions that rest on a sentence about this")
      .addOption(
        new Option("--spread <unit>", "take each step's evidence from another one")
          .choices(SPREADS)
          .default(DEFAULTS.spread),
      )
      .option("--guess-proof", "only questions in which no hop can be skipped by elimination")
      .option("--out <file>", "write to a file instead of stdout")
      .addOption(
        new Option("--format <format>", "default: text on a terminal, else jsonl").choices(["jsonl", "text"]),
      )
      .option("--rejections <file>", "write each rejected candidate and its reason to a file"),
  ).action(async (paths, options) => (await import("./generate.js")).run(paths, options));

  withModelAndStore(
    hopsmith
      .command("graph")
      .description("read everything into the graph, and count the chains of each length")
      .argument("<path...>", "text, Markdown or Word files, or folders of them")
      .option("--facts", "print the facts as JSON Lines"),
  ).action(async (paths, options) => (await import("./graph.js")).run(paths, options));

  hopsmith
    .command("text")
    .description("print the text that a question's offsets refer to")
    .argument("<file>")
    .action(async (file) => (await import("./text.js")).run(file));

  hopsmith
    .command("neo4j")
    .description("run a local Neo4j with Neo4j Browser until stopped")
    .option("--port <n>", "for Bolt; 0 takes any free one (default: 7687)", port)
    .option("--http-port <n>", "for Neo4j Browser (default: 7474)", port)
    .option("--dir <folder>", "for the database and its password (default: in your data folder)")
    .action(async (options) => (await import("./neo4j.js")).run(options));

  withModelAndStore(hopsmith.command("doctor").description("check the hardware, model and store")).action(
    async (options) => (await import("./doctor.js")).run(options),
  );
  return hopsmith;
}

function withModelAndStore(command: Command): Command {
  return command
    .option(
      "--model <model>",
      "a GGUF path, hf:user/repo/file.gguf or provider:name (default: hopsmith's own)",
    )
    .option(
      "--prompts <variant>",
      "tuned, tuned-whole, instruct or instruct-whole (default: to suit the model)",
    )
    .option("--workspace <folder>", "where replies are cached (default: .hopsmith)")
    .option(
      "--store <url>",
      "a Neo4j URL, or embedded (default: NEO4J_URI if on this machine, else embedded)",
    );
}

function wholeNumber(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError("Give a whole number.");
  return Number(value);
}

function port(value: string): number {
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
