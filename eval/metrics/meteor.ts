import { present, sortBy, sumBy } from "../../src/collections.js";
import { align } from "./meteor-alignment.js";
import { type MeteorWord, meteorWords } from "./meteor-words.js";
import { fMeasure, ratio } from "./ratios.js";
import type { Segment } from "./segment.js";

// METEOR 1.5's parameters for English. The first four are its alpha, beta, gamma and delta.
const RECALL_WEIGHT = 0.85;
const PENALTY_EXPONENT = 0.2;
const LARGEST_PENALTY = 0.6;
const CONTENT_WORD_WEIGHT = 0.75;
const STEM_MATCH_WEIGHT = 0.6;

interface Counts {
  predictedWeight: number;
  predictedWeightMatched: number;
  referenceWeight: number;
  referenceWeightMatched: number;
  matches: number;
  chunks: number;
}

/**
 * METEOR 1.5 (Denkowski and Lavie 2014) with exact and stem matches only. Lacking synonyms and paraphrases,
 * it runs lower than the Java program, so do not compare it with published scores.
 */
export function meteor(segments: Segment[]): number {
  return pooledScore(segments.map(countsForBestReference));
}

function countsForBestReference({ prediction, references }: Segment): Counts {
  const predicted = meteorWords(prediction);
  const counts = references.map((reference) => countMatches(predicted, meteorWords(reference)));
  return present(sortBy(counts, (each) => -pooledScore([each]))[0], "a reference");
}

function countMatches(prediction: MeteorWord[], reference: MeteorWord[]): Counts {
  const { matches, chunks } = align(prediction, reference);
  const weightMatched = (side: "predicted" | "reference") =>
    sumBy(matches, (match) => weightOf(match[side]) * (match.isExact ? 1 : STEM_MATCH_WEIGHT));
  const isUnbroken = chunks === 1 && matches.length === Math.max(prediction.length, reference.length);
  return {
    predictedWeight: sumBy(prediction, weightOf),
    predictedWeightMatched: weightMatched("predicted"),
    referenceWeight: sumBy(reference, weightOf),
    referenceWeightMatched: weightMatched("reference"),
    matches: matches.length,
    // Without this, a text would score less than 1 against itself.
    chunks: isUnbroken ? 0 : chunks,
  };
}

function weightOf({ isFunctionWord }: MeteorWord): number {
  return isFunctionWord ? 1 - CONTENT_WORD_WEIGHT : CONTENT_WORD_WEIGHT;
}

/** A corpus is scored from its summed counts, which is not the mean of its segments' scores. */
function pooledScore(counts: Counts[]): number {
  const total = (name: keyof Counts) => sumBy(counts, (each) => each[name]);
  const precision = ratio(total("predictedWeightMatched"), total("predictedWeight"));
  const recall = ratio(total("referenceWeightMatched"), total("referenceWeight"));
  const penalty = LARGEST_PENALTY * ratio(total("chunks"), total("matches")) ** PENALTY_EXPONENT;
  return fMeasure(precision, recall, RECALL_WEIGHT) * (1 - penalty);
}
