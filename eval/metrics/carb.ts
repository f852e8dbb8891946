import { groupBy, present, remember, sortBy, sumBy, unique } from "../../src/collections.js";
import { matchTuples, type Tuple, type TupleMatch } from "./carb-match.js";
import { fMeasure, ratio } from "./ratios.js";
import { withoutAsciiPunctuation } from "./tokens.js";

export interface Extraction extends Tuple {
  sentence: string;
  /** Taken to be 1 where it is left out. */
  confidence?: number;
}

/** What one gold sentence adds to the scores. */
export interface SentenceCounts {
  sentence: string;
  predictedTuples: number;
  precisionCredit: number;
  goldTuples: number;
  recallCredit: number;
}

export interface CarbScores {
  precision: number;
  recall: number;
  f1: number;
}

export interface CarbReport extends CarbScores {
  /** The scores when only predictions of at least `threshold` are kept, for the threshold with the best F1. */
  best: CarbScores & { threshold: number };
}

interface SentenceTuples {
  sentence: string;
  gold: Extraction[];
  predicted: Extraction[];
}

/**
 * The CaRB scorer (Bhardwaj et al. 2019). Words are what spaces separate, so tokenise predictions as the gold
 * is. Predictions for a sentence that has no gold tuple are ignored, as in the official script.
 */
export function scoreCarb(gold: Extraction[], predicted: Extraction[]): CarbReport {
  const counters = bySentence(gold, predicted).map(thresholdCounter);
  const thresholds = unique(predicted.map(confidenceOf)).sort((a, b) => a - b);
  const curve = thresholds.map((threshold) => ({
    ...scoreCarbCounts(counters.map((countAt) => countAt(threshold))),
    threshold,
  }));
  const overall = scoreCarbCounts(counters.map((countAt) => countAt(-Infinity)));
  return { ...overall, best: sortBy(curve, ({ f1 }) => -f1)[0] ?? { ...overall, threshold: 0 } };
}

/** One entry for each gold sentence, over all the predictions. Resample these to bootstrap an interval. */
export function countCarbSentences(gold: Extraction[], predicted: Extraction[]): SentenceCounts[] {
  return bySentence(gold, predicted).map(countSentence);
}

export function scoreCarbCounts(counts: readonly SentenceCounts[]): CarbScores {
  const precision = ratio(
    sumBy(counts, (each) => each.precisionCredit),
    sumBy(counts, (each) => each.predictedTuples),
  );
  const recall = ratio(
    sumBy(counts, (each) => each.recallCredit),
    sumBy(counts, (each) => each.goldTuples),
  );
  return { precision, recall, f1: fMeasure(precision, recall) };
}

const confidenceOf = ({ confidence = 1 }: Extraction) => confidence;

function bySentence(gold: Extraction[], predicted: Extraction[]): SentenceTuples[] {
  const predictions = groupBy(predicted, sentenceKey);
  return Array.from(groupBy(gold, sentenceKey), ([key, tuples]) => ({
    sentence: present(tuples[0], "a gold tuple").sentence,
    gold: tuples,
    predicted: predictions.get(key) ?? [],
  }));
}

/** Systems tokenise a sentence differently, and some write brackets as the Penn Treebank does. */
function sentenceKey({ sentence }: Extraction): string {
  return withoutAsciiPunctuation(sentence.replaceAll(" ", "").replace(/-[LR][RSC]B-/g, ""));
}

/** Thousands of thresholds leave a sentence only a few different sets of predictions. Each is counted once. */
function thresholdCounter(tuples: SentenceTuples): (threshold: number) => SentenceCounts {
  const counted = new Map<number, SentenceCounts>();
  return (threshold) => {
    const predicted = tuples.predicted.filter((each) => confidenceOf(each) >= threshold);
    return remember(counted, predicted.length, () => countSentence({ ...tuples, predicted }));
  };
}

function countSentence({ sentence, gold, predicted }: SentenceTuples): SentenceCounts {
  const table = gold.map((wanted) => predicted.map((given) => matchTuples(wanted, given)));
  return {
    sentence,
    predictedTuples: predicted.length,
    precisionCredit: oneToOnePrecision(table),
    goldTuples: gold.length,
    // One prediction may recall several gold tuples.
    recallCredit: sumBy(table, (row) => Math.max(0, ...row.map(({ recall }) => recall))),
  };
}

/** Pairs tuples greedily, each at most once, so that repeating a prediction lowers precision. */
function oneToOnePrecision(table: TupleMatch[][]): number {
  const cells = table.flatMap((matches, row) =>
    matches.map(({ precision }, column) => ({ row, column, precision })),
  );
  const chosen: typeof cells = [];
  for (const cell of sortBy(cells, ({ precision }) => -precision))
    if (chosen.every(({ row, column }) => row !== cell.row && column !== cell.column)) chosen.push(cell);
  return sumBy(chosen, ({ precision }) => precision);
}
