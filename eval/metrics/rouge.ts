import { sumBy } from "../../src/collections.js";
import { fMeasure, ratio } from "./ratios.js";
import type { Segment } from "./segment.js";

const BETA = 1.2;
const RECALL_WEIGHT = BETA ** 2 / (1 + BETA ** 2);

/** The mean ROUGE-L (Lin 2004) of the segments. */
export function rougeL(segments: Segment[]): number {
  return ratio(sumBy(segments, segmentScore), segments.length);
}

/** The best precision and the best recall may come from different references. */
function segmentScore({ prediction, references }: Segment): number {
  const words = splitAtEachSpace(prediction);
  const overlaps = references.map(splitAtEachSpace).map((reference) => {
    const common = longestCommonSubsequence(words, reference);
    return { precision: common / words.length, recall: common / reference.length };
  });
  return fMeasure(
    Math.max(...overlaps.map(({ precision }) => precision)),
    Math.max(...overlaps.map(({ recall }) => recall)),
    RECALL_WEIGHT,
  );
}

/** In this one metric, coco-caption sees an empty word between two spaces. Published scores include that. */
function splitAtEachSpace(text: string): string[] {
  return text.trim().split(" ");
}

function longestCommonSubsequence(first: string[], second: string[]): number {
  let above: number[] = [];
  for (const word of first) {
    const row: number[] = [];
    for (const [at, other] of second.entries())
      row.push(word === other ? (above[at - 1] ?? 0) + 1 : Math.max(above[at] ?? 0, row.at(-1) ?? 0));
    above = row;
  }
  return above.at(-1) ?? 0;
}
