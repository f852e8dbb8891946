/** A share of nothing is 0, so that empty input scores 0 and not NaN. */
export function ratio(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}

/** The harmonic mean, in which recall has `recallWeight` (0 to 1) of the say. The default gives F1. */
export function fMeasure(precision: number, recall: number, recallWeight = 0.5): number {
  return ratio(precision * recall, recallWeight * precision + (1 - recallWeight) * recall);
}
