import { type Command, Option } from "commander";
import { SYSTEMS } from "../../eval/names.js";
import { shared, wholeNumber } from "./arguments.js";

const commands = () => import("./eval.js");

const option = {
  data: () => new Option("--data <file...>", "HotpotQA or MuSiQue files"),
  contexts: () =>
    new Option(
      "--contexts <n>",
      "records of each data file whose paragraphs are used (default: the limit)",
    ).argParser(wholeNumber),
  ratings: () => new Option("--ratings <file...>", "ratings of these questions, to report on"),
  baselineModel: (use: string) =>
    new Option("--baseline-model <model>", `${use} (default: SmolLM2-1.7B-Instruct, from eval/setup.sh)`),
  workspace: () =>
    new Option("--workspace <folder>", "where replies are cached (default: in the --out folder)"),
};

const DOCUMENTS = ["[path...]", "documents, or folders of them"] as const;
const RUNS = ["<run...>", "folders of experiments, or files of questions from generate"] as const;

export function addEvalCommands(parent: Command): void {
  const command = (name: string, description: string, limit: string, ...options: Option[]) =>
    options.reduce(
      (sofar, next) => sofar.addOption(next),
      parent
        .command(name)
        .description(description)
        .addOption(
          new Option(
            "--out <folder>",
            "a new folder for the results, or one to go on from",
          ).makeOptionMandatory(name !== "metrics"),
        )
        .option("--limit <n>", limit, wholeNumber)
        .option("--seed <n>", "another seed draws another sample (default: 0)", wholeNumber),
    );
  const generating = () => [shared.model(), shared.prompts(), option.workspace()];

  command("metrics", "BLEU, ROUGE-L, METEOR, CIDEr, EM and F1, as JSON", "lines (default: all)")
    .requiredOption("--predictions <file>", "a prediction a line")
    .requiredOption("--references <file...>", "a reference a line; give several files for several references")
    .option("--tokenize", "lower the case and set punctuation apart first")
    .action(async (options) => (await commands()).metrics(options));

  command(
    "quality",
    "a question for each HotpotQA answer, against the gold question",
    "records (default: all)",
    ...generating(),
  )
    .requiredOption("--data <file>", "a HotpotQA file")
    .addOption(option.baselineModel("writes the whole question at once"))
    .addOption(option.ratings())
    .action(async (options) => (await commands()).quality(options));

  command(
    "control",
    "whether more hops make a question harder",
    "questions at each hop count (default: 100)",
    ...generating(),
  )
    .argument(...DOCUMENTS)
    .addOption(option.data())
    .addOption(option.contexts())
    .addOption(shared.checks())
    .addOption(option.baselineModel("the chat reader"))
    .addOption(option.ratings())
    .action(async (documents, options) => (await commands()).control({ ...options, documents }));

  command(
    "extraction",
    "the facts, against CaRB and labelled passages",
    "sentences, and passages (default: all)",
    ...generating(),
  )
    .option("--carb <file>", "CaRB's gold tuples")
    .option("--openie5 <file>", "OpenIE 5's output for CaRB's sentences")
    .option("--labelled <file>", "labelled passages (default: hopsmith's own)")
    .action(async (options) => (await commands()).extraction(options));

  command(
    "prompts",
    "rank prompt variants and models on the same chains",
    "chains (default: 100)",
    option.data(),
    option.contexts(),
    shared.hops(),
  )
    .argument(...DOCUMENTS)
    .requiredOption(
      "--variants <variant...>",
      "built-in names or files; VARIANT@MODEL runs on that model alone",
    )
    .option("--models <model...>", "each variant runs on each; default names hopsmith's own", ["default"])
    .option("--extractor <model>", "reads the facts that the chains are made of (default: hopsmith's own)")
    .addOption(option.workspace())
    .addOption(option.ratings())
    .action(async (documents, options) => (await commands()).prompts({ ...options, documents }));

  command(
    "peers",
    "hopsmith, a direct prompt, Ragas and DeepEval on the same texts",
    "texts (default: all)",
    option.data(),
    shared.model(),
  )
    .argument(...DOCUMENTS)
    .addOption(new Option("--systems <name...>", "default: all").choices(SYSTEMS))
    .option("--minutes <n>", "a system that has taken this long starts no further text", wholeNumber)
    .addOption(option.contexts())
    .addOption(option.workspace())
    .addOption(option.baselineModel("the GGUF of every system but hopsmith"))
    .addOption(option.ratings())
    .action(async (documents, options) => (await commands()).peers({ ...options, documents }));

  command(
    "decomposition",
    "the rows of the dataset command, against what people wrote",
    "records (default: all)",
    shared.model(),
    option.workspace(),
  )
    .requiredOption("--data <file>", "a HotpotQA file")
    .option("--derivations <file>", "R4C's derivations, as JSON")
    .option("--decompositions <file>", "Break's decompositions, as CSV")
    .action(async (options) => (await commands()).decomposition(options));

  command(
    "augment",
    "whether generated questions help to train a reader",
    "training records (default: all)",
    ...generating(),
  )
    .requiredOption("--train <file>", "a HotpotQA file to train on, and to generate from")
    .requiredOption("--test <file>", "a HotpotQA file to score on")
    .option("--seeds <n>", "readers trained for each mixture (default: 3)", wholeNumber)
    .addOption(option.baselineModel("writes the baseline's questions"))
    .action(async (options) => (await commands()).augment(options));

  command(
    "sample",
    "draw questions to rate, with their system and hop count hidden",
    "questions for each system and hop count (default: all)",
  )
    .argument(...RUNS)
    .action(async (runs, options) => (await commands()).sample({ ...options, runs }));

  command("judge", "have a model rate a sample", "questions (default: all)")
    .argument("<sample>", "the folder of a sample")
    .requiredOption("--judge <model>", "a GGUF path or provider:name; it is sent the whole documents")
    .action(async (sample, options) => (await commands()).judge({ ...options, sample }));

  command(
    "ratings",
    "shares and agreement from the ratings of a sample",
    "questions of each run (default: all)",
    option.ratings().makeOptionMandatory(),
  )
    .argument(...RUNS)
    .action(async (runs, options) => (await commands()).ratings({ ...options, runs }));
}
