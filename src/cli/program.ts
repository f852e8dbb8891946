import { Command, Option } from "commander";
import { DEFAULTS, SPREADS } from "../limits.js";
import { packageInfo } from "../package-info.js";
import { port, shared, wholeNumber } from "./arguments.js";
import { addEvalCommands } from "./eval-commands.js";

const PATHS = "text, Markdown, PDF, Word, HTML, CSV or JSON Lines files, folders of them, or - for stdin";

const EXAMPLES = `
Examples:
  hopsmith generate chapter.md --hops 1-3 --count 10
  hopsmith generate docs/ --hops 2 --spread document --out questions.jsonl
  hopsmith graph chapter.md --facts`;

/** Each command's code is imported when it runs, so that `--help` loads next to nothing. */
export function program(): Command {
  const { version, description } = packageInfo();
  const hopsmith = new Command("hopsmith")
    .description(description)
    .version(version)
    .addHelpText("after", EXAMPLES)
    .exitOverride();

  withModelAndStore(
    hopsmith
      .command("generate")
      .description("make questions from files and folders")
      .argument("<path...>", PATHS)
      .addOption(shared.hops())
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
      .addOption(shared.checks())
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
      .argument("<path...>", PATHS)
      .option("--facts", "print the facts as JSON Lines")
      .addOption(shared.checks()),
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

  hopsmith
    .command("dataset")
    .description("turn HotpotQA's questions into step-by-step ones, to train on (the paper's Algorithm 2)")
    .argument("<file>", "a HotpotQA file")
    .requiredOption("--out <file>", "for the rows, as JSON Lines")
    .option("--limit <n>", "records (default: all)", wholeNumber)
    .option("--model <model>", "a model from train (default: hopsmith's own)")
    .option("--workspace <folder>", "where replies are cached (default: .hopsmith)")
    .action(async (file, options) => (await import("./dataset.js")).run(file, options));

  hopsmith
    .command("train")
    .description("tune the default model on labelled passages or your own accepted questions")
    .argument("<file...>", "labelled passages, questions from generate, or SQuAD 2.0 records")
    .requiredOption("--out <folder>", "a new folder for the model, or one to go on from")
    .option("--from <adapter>", "an adapter's folder, or base for a new one (default: hopsmith's own)")
    .option("--epochs <n>", "passes over the data (default: 1)", wholeNumber)
    .option("--rate <number>", "the highest learning rate (default: 0.0002)", Number)
    .option("--seed <n>", "orders the data (default: 0)", wholeNumber)
    .option("--python <path>", "one with PyTorch and PEFT (default: from eval/setup.sh)")
    .action(async (files, options) => (await import("./train.js")).run(files, options));

  addEvalCommands(hopsmith.command("eval").description("measure hopsmith, your prompts and its peers"));

  withModelAndStore(hopsmith.command("doctor").description("check the hardware, model and store")).action(
    async (options) => (await import("./doctor.js")).run(options),
  );
  return hopsmith;
}

function withModelAndStore(command: Command): Command {
  return command
    .addOption(shared.model())
    .addOption(shared.prompts())
    .option("--workspace <folder>", "where replies are cached (default: .hopsmith)")
    .option(
      "--store <url>",
      "a Neo4j URL, or embedded (default: NEO4J_URI if on this machine, else embedded)",
    );
}
