import type { DocumentInput } from "../documents/load.js";
import type { Span } from "../documents/types.js";
import { ChainSampler } from "../graph/sampler.js";
import { type FactText, factText } from "../graph/types.js";
import { MOST_HOPS } from "../limits.js";
import type { GraphOptions } from "./options.js";
import { openRun, type Run } from "./run.js";

export interface StatedFact extends FactText {
  evidence: Span;
}

export interface GraphReport {
  documents: number;
  passages: number;
  entities: number;
  /** The facts that passed every check, in reading order. */
  facts: StatedFact[];
  /** Facts that the model gave but a check doubts. A question may rest on a provisional one, if the reader confirms it. */
  distrusted: (StatedFact & { reason: string })[];
  /** The number of chains with 1 hop, 2 hops, and so on. */
  chains: { hops: number; count: number }[];
  /** False if the graph is too large to count out, so that the counts are lower bounds. */
  countsAreExact: boolean;
}

const COUNTING_BOUNDS = { seed: 0, branching: 64, beam: 5000 };
const MOST_ANSWERS_COUNTED = 2000;

/** Reads all of the documents into the store, and says what they offer. */
export async function buildGraph(
  inputs: DocumentInput | readonly DocumentInput[],
  options: GraphOptions = {},
): Promise<GraphReport> {
  await using run = await openRun(inputs, options);
  const { corpus, facts } = run.graph;
  await run.read(corpus.passages);

  const report: GraphReport = {
    documents: corpus.documents.length,
    passages: corpus.passages.length,
    entities: run.graph.entities.length,
    facts: [],
    distrusted: [],
    ...(await countChains(run)),
  };
  for (const fact of facts.values()) {
    const stated = { ...factText(fact), evidence: fact.sentence.span };
    if (fact.distrust === null) report.facts.push(stated);
    else report.distrusted.push({ ...stated, reason: fact.distrust });
  }
  return report;
}

async function countChains({ store, graph }: Run) {
  const sampler = new ChainSampler(store, { ...COUNTING_BOUNDS, checked: graph.isChecked });
  const answers = await sampler.answers();
  const found = await sampler.chainsTo(answers.slice(0, MOST_ANSWERS_COUNTED), MOST_HOPS);
  const chains = Array.from({ length: MOST_HOPS }, (_, index) => ({
    hops: index + 1,
    count: found.filter(({ clues }) => clues.length === index + 1).length,
  }));
  return { chains, countsAreExact: sampler.isComplete && answers.length <= MOST_ANSWERS_COUNTED };
}
