import { HopsmithError } from "../../src/errors.js";
import { bleu } from "./bleu.js";
import { cider } from "./cider.js";
import { meteor } from "./meteor.js";
import { rougeL } from "./rouge.js";
import type { Segment } from "./segment.js";

export { tokenizeForMetrics } from "./tokens.js";

/** Each is from 0 to 1, except `cider`, which is from 0 to 10. */
export interface CorpusScores {
  bleu1: number;
  bleu2: number;
  bleu3: number;
  bleu4: number;
  rougeL: number;
  meteor: number;
  cider: number;
}

/**
 * Scores `predictions[i]` against `references[i]` as nlg-eval does. All but METEOR split at spaces and heed
 * case, so pass raw text through `tokenizeForMetrics` first.
 */
export function scoreCorpus(predictions: string[], references: string[][]): CorpusScores {
  const segments = pairUp(predictions, references);
  return {
    bleu1: bleu(segments, 1),
    bleu2: bleu(segments, 2),
    bleu3: bleu(segments, 3),
    bleu4: bleu(segments, 4),
    rougeL: rougeL(segments),
    meteor: meteor(segments),
    cider: cider(segments),
  };
}

function pairUp(predictions: string[], references: string[][]): Segment[] {
  if (predictions.length !== references.length) {
    const counts = `${predictions.length} and ${references.length}`;
    throw new HopsmithError(
      "bad-input",
      `The predictions and the lists of references differ in number (${counts}). Give one list for each prediction.`,
    );
  }
  return predictions.map((prediction, index) => {
    const own = references[index];
    if (!own?.length)
      throw new HopsmithError("bad-input", `Prediction ${index + 1} has no reference. Give it at least one.`);
    return { prediction, references: own };
  });
}
