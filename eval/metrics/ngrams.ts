import { sumBy } from "../../src/collections.js";

export type NgramCounts = Map<string, number>;

export function countNgrams(words: readonly string[], size: number): NgramCounts {
  const counts: NgramCounts = new Map();
  for (let start = 0; start + size <= words.length; start++) {
    const ngram = words.slice(start, start + size).join(" ");
    counts.set(ngram, (counts.get(ngram) ?? 0) + 1);
  }
  return counts;
}

/** How many n-grams the references have too. Each counts at most as often as one reference holds it. */
export function clippedMatches(
  words: readonly string[],
  references: readonly string[][],
  size: number,
): number {
  const allowed = references.map((reference) => countNgrams(reference, size));
  return sumBy([...countNgrams(words, size)], ([ngram, count]) =>
    Math.min(count, Math.max(...allowed.map((counts) => counts.get(ngram) ?? 0))),
  );
}

export function sharedWordCount(first: string[], second: string[]): number {
  return clippedMatches(first, [second], 1);
}
