import { present, sumBy } from "../../src/collections.js";
import { clippedMatches } from "./ngrams.js";
import type { Segment } from "./segment.js";
import { wordsOf } from "./tokens.js";

/** Corpus BLEU (Papineni et al. 2002) over the n-grams of 1 to `longest` words. */
export function bleu(segments: Segment[], longest: number): number {
  const split = segments.map(({ prediction, references }) => ({
    words: wordsOf(prediction),
    references: references.map(wordsOf),
  }));
  let precisions = 1;
  for (let size = 1; size <= longest; size++) {
    precisions *= smoothedRatio(
      sumBy(split, ({ words, references }) => clippedMatches(words, references, size)),
      sumBy(split, ({ words }) => Math.max(0, words.length - size + 1)),
    );
  }
  const lengthRatio = smoothedRatio(
    sumBy(split, ({ words }) => words.length),
    sumBy(split, ({ words, references }) => closestLength(references, words.length)),
  );
  const brevityPenalty = Math.min(1, Math.exp(1 - 1 / lengthRatio));
  return brevityPenalty * precisions ** (1 / longest);
}

/** These are coco-caption's constants. Through the root, they show in the score when no n-gram matches. */
function smoothedRatio(part: number, whole: number): number {
  return (part + 1e-15) / (whole + 1e-9);
}

/** Of two references that are equally close, the shorter counts. */
function closestLength(references: string[][], target: number): number {
  const lengths = references.map((words) => words.length);
  lengths.sort((a, b) => Math.abs(a - target) - Math.abs(b - target) || a - b);
  return present(lengths[0], "a reference");
}
