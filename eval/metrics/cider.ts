import { sumBy, unique } from "../../src/collections.js";
import { countNgrams } from "./ngrams.js";
import { ratio } from "./ratios.js";
import type { Segment } from "./segment.js";
import { wordsOf } from "./tokens.js";

const NGRAM_SIZES = [1, 2, 3, 4];
const LENGTH_SIGMA = 6;
const SCALE = 10;

interface WeightedText {
  weights: Map<string, number>;
  wordCount: number;
}

/**
 * CIDEr (Vedantam et al. 2015), from 0 to 10, with coco-caption's clipping and length penalty.
 * An n-gram's rarity is judged by these references alone, so a corpus of one segment scores 0.
 */
export function cider(segments: Segment[]): number {
  return (SCALE * sumBy(NGRAM_SIZES, (size) => meanSimilarity(segments, size))) / NGRAM_SIZES.length;
}

function meanSimilarity(segments: Segment[], size: number): number {
  const weigh = tfIdfWeigher(segments, size);
  const total = sumBy(segments, ({ prediction, references }) => {
    const predicted = weigh(prediction);
    return sumBy(references, (reference) => similarity(predicted, weigh(reference))) / references.length;
  });
  return ratio(total, segments.length);
}

function tfIdfWeigher(segments: Segment[], size: number): (text: string) => WeightedText {
  const segmentsWith = new Map<string, number>();
  for (const { references } of segments) {
    const ngrams = references.flatMap((reference) => [...countNgrams(wordsOf(reference), size).keys()]);
    for (const ngram of unique(ngrams)) segmentsWith.set(ngram, (segmentsWith.get(ngram) ?? 0) + 1);
  }
  return (text) => {
    const words = wordsOf(text);
    const weights = new Map<string, number>();
    for (const [ngram, count] of countNgrams(words, size))
      weights.set(ngram, count * Math.log(segments.length / (segmentsWith.get(ngram) ?? 1)));
    return { weights, wordCount: words.length };
  };
}

function similarity(predicted: WeightedText, reference: WeightedText): number {
  const clippedProduct = sumBy(
    [...reference.weights],
    ([ngram, weight]) => Math.min(predicted.weights.get(ngram) ?? 0, weight) * weight,
  );
  const norms = Math.hypot(...predicted.weights.values()) * Math.hypot(...reference.weights.values());
  const lengthGap = (predicted.wordCount - reference.wordCount) / LENGTH_SIGMA;
  return ratio(clippedProduct, norms) * Math.exp(-(lengthGap ** 2) / 2);
}
