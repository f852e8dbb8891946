import type { StageOptions } from "../../src/chains/options.js";
import { extractInputOf } from "../../src/chains/read.js";
import { openStages } from "../../src/chains/stages.js";
import { groupBy, present, sumBy, unique } from "../../src/collections.js";
import { Corpus } from "../../src/documents/corpus.js";
import { HopsmithError } from "../../src/errors.js";
import { packagedFile } from "../../src/folders.js";
import { ContextGraph } from "../../src/graph/context-graph.js";
import { type FactText, factText } from "../../src/graph/types.js";
import { factLine } from "../../src/prompts/fact-line.js";
import { readCarbGold, readOpenIe5 } from "../data/carb.js";
import { readLabelled } from "../data/labelled.js";
import { fromTreebank, toTreebank } from "../data/treebank.js";
import { runExperiment } from "../lab/experiment.js";
import { openGenerator } from "../lab/generator.js";
import type { EvalOptions, Lab } from "../lab/lab.js";
import { type Text, textOf } from "../lab/texts.js";
import { countCarbSentences, type Extraction, scoreCarbCounts } from "../metrics/carb.js";
import { linksSameThings, matchedFacts, statesSameFact } from "../metrics/facts.js";
import { fMeasure, ratio } from "../metrics/ratios.js";
import type { Results, Table } from "../report/results.js";
import { bootstrap } from "../statistics.js";

export interface ExtractionOptions extends EvalOptions, Pick<StageOptions, "model" | "prompts"> {
  /** CaRB's gold tuples. Without them, that part is left out. */
  carb?: string | undefined;
  /** OpenIE 5's output for the same sentences. */
  openie5?: string | undefined;
  /** Labelled passages that the model was not trained on. Default: hopsmith's own. */
  labelled?: string | undefined;
}

const STAGES = ["as written", "trusted"] as const;

/** What the extractor wrote, and what is left once the checks have had their say. */
type Found = Record<(typeof STAGES)[number], FactText[]>;

type FindFacts = (text: Text) => Promise<Found>;

const TEXTS_AT_ONCE = 32;

/** How good are the facts? `limit` counts CaRB's sentences, and the labelled passages. */
export function evaluateExtraction(options: ExtractionOptions): Promise<Results> {
  return runExperiment("extraction", options, async (lab) => {
    const { carb, openie5, labelled = packagedFile("eval/data/held-out-passages.jsonl") } = options;
    if (openie5 && !carb)
      throw new HopsmithError("bad-option", "OpenIE 5's output is scored against CaRB. Give --carb too.");
    const gold = carb ? await readCarbGold(carb) : [];
    const peer = openie5 ? await readOpenIe5(openie5) : undefined;
    const passages = await readLabelled(labelled);
    for (const path of [carb, openie5, labelled]) if (path) await lab.noteFile(path);

    await using generator = await openGenerator(lab, options);
    await using stages = await openStages(generator.settings);
    const findFacts: FindFacts = async ({ document }) => {
      const graph = new ContextGraph(new Corpus([document]), stages.prompts.mostDoubt.fact);
      const { passages } = graph.corpus;
      const outputs = await stages.extract.batch(passages.map(extractInputOf), { signal: lab.signal });
      for (const [index, { facts }] of outputs.entries())
        graph.addPassage(present(passages[index], "a passage"), facts);
      const trusted = [...graph.facts.values()].filter(({ distrust }) => distrust === null);
      return { "as written": outputs.flatMap(({ facts }) => facts), trusted: trusted.map(factText) };
    };
    return [
      ...(carb ? await carbTables(lab, gold, peer, findFacts) : []),
      ...(await labelledTables(lab, passages, findFacts)),
    ];
  });
}

async function carbTables(
  lab: Lab,
  allGold: Extraction[],
  peer: Extraction[] | undefined,
  findFacts: FindFacts,
): Promise<Table[]> {
  const goldBySentence = groupBy(allGold, ({ sentence }) => sentence);
  const sentences = lab.shuffled([...goldBySentence.keys()], String).slice(0, lab.limit);
  const gold = sentences.flatMap((sentence) => goldBySentence.get(sentence) ?? []);
  const found = await lab.map("Reading CaRB's sentences", sentences, TEXTS_AT_ONCE, async (sentence) => ({
    sentence,
    ...(await findFacts(textOf("CaRB", [{ title: "", sentences: [fromTreebank(sentence)] }]))),
  }));
  const tuplesAt = (stage: keyof Found) =>
    found.flatMap(({ sentence, [stage]: facts }) =>
      facts.map(({ subject, relation, object, qualifier }) => ({
        sentence,
        relation: toTreebank(relation),
        args: [subject, object, ...(qualifier ? [qualifier] : [])].map(toTreebank),
      })),
    );
  const row = (system: string, tuples: Extraction[]) => ({
    system,
    sentences: sentences.length,
    ...bootstrap(countCarbSentences(gold, tuples), scoreCarbCounts),
  });
  return [
    {
      title: "CaRB",
      note: "CaRB's scorer on every tuple, with no confidence threshold. CaRB wants all that a sentence says, with long arguments; hopsmith wants a few facts between two things.",
      plot: ["precision", "recall", "f1"],
      rows: [
        ...STAGES.map((stage) => row(`hopsmith, ${stage}`, tuplesAt(stage))),
        ...(peer ? [row("OpenIE 5", peer)] : []),
      ],
    },
    {
      title: "Facts from CaRB's sentences",
      isListing: true,
      rows: found.map(({ sentence, ...facts }) => ({ sentence, ...listed(facts) })),
    },
  ];
}

async function labelledTables(
  lab: Lab,
  all: Awaited<ReturnType<typeof readLabelled>>,
  findFacts: FindFacts,
): Promise<Table[]> {
  const passages = lab.shuffled(all, ({ id }) => id).slice(0, lab.limit);
  const read = await lab.map("Reading the labelled passages", passages, TEXTS_AT_ONCE, async (passage) => ({
    ...passage,
    found: await findFacts(textOf(passage.id, passage.paragraphs)),
  }));
  const scores = (group: typeof read, stage: keyof Found, matches: typeof statesSameFact) => {
    const counts = group.map(({ facts, found }) => ({
      gold: facts.length,
      given: found[stage].length,
      matched: matchedFacts(facts, found[stage], matches).length,
    }));
    const figures = bootstrap(counts, (sample) => {
      const total = (key: keyof (typeof counts)[number]) => sumBy(sample, (count) => count[key]);
      const [precision, recall] = [
        ratio(total("matched"), total("given")),
        ratio(total("matched"), total("gold")),
      ];
      return { precision, recall, f1: fMeasure(precision, recall) };
    });
    return {
      passages: group.length,
      labelled: sumBy(counts, ({ gold }) => gold),
      given: sumBy(counts, ({ given }) => given),
      ...figures,
    };
  };
  const genres = unique(read.flatMap(({ genre }) => genre ?? [])).sort();
  return [
    {
      title: "Labelled passages",
      note: "A fact matches if it links the same two things as a labelled one; strictly, if it also shares a word of the relation and the roles. A true fact that has no label counts as wrong.",
      plot: ["precision", "recall", "f1"],
      rows: STAGES.flatMap((stage) => [
        { facts: stage, match: "same two things", ...scores(read, stage, linksSameThings) },
        { facts: stage, match: "strict", ...scores(read, stage, statesSameFact) },
      ]),
    },
    {
      title: "Trusted facts by genre, matched strictly",
      plot: ["precision", "recall"],
      rows: genres.map((genre) => ({
        genre,
        ...scores(
          read.filter((passage) => passage.genre === genre),
          "trusted",
          statesSameFact,
        ),
      })),
    },
    {
      title: "Facts from the labelled passages",
      isListing: true,
      rows: read.map(({ paragraphs, facts, found }) => ({
        passage: paragraphs.flatMap(({ sentences }) => sentences).join(" "),
        labelled: facts.map(factLine).join("\n"),
        ...listed(found),
      })),
    },
  ];
}

const listed = (found: Found) =>
  Object.fromEntries(STAGES.map((stage) => [stage, found[stage].map(factLine).join("\n")]));
