import { uniformInt } from "pure-rand/distribution/uniformInt";
import { mersenne } from "pure-rand/generator/mersenne";
import { present, sumBy, unique } from "../src/collections.js";
import { ratio } from "./metrics/ratios.js";

/** A figure with its 95% confidence interval, and the size of the sample behind it. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
  n: number;
  /** Reports show a share as a percentage. */
  isShare: boolean;
}

const Z = 1.959964;
const RESAMPLES = 1000;

export const meanOf = <T>(items: readonly T[], value: (item: T) => number) =>
  ratio(sumBy(items, value), items.length);

/** Wilson's interval, which stays sound near 0 and 1. An empty sample has no estimate. */
export function share<T>(items: readonly T[], holds: (item: T) => boolean): Estimate | null {
  const n = items.length;
  if (n === 0) return null;
  const value = items.filter(holds).length / n;
  const spread = Z * Math.sqrt((value * (1 - value)) / n + Z ** 2 / (4 * n ** 2));
  const bound = (sign: number) => (value + Z ** 2 / (2 * n) + sign * spread) / (1 + Z ** 2 / n);
  return { value, low: value === 0 ? 0 : bound(-1), high: value === 1 ? 1 : bound(1), n, isShare: true };
}

/** Percentile intervals for each of the figures that `measure` gives, as shares. */
export function bootstrap<T, Name extends string>(
  items: readonly T[],
  measure: (sample: readonly T[]) => Record<Name, number>,
  resamples = RESAMPLES,
): Record<Name, Estimate> | null {
  if (items.length === 0) return null;
  const random = mersenne(0);
  const draw = () => items[uniformInt(random, 0, items.length - 1)] as T;
  const draws = Array.from({ length: resamples }, () => measure(items.map(draw)));
  const estimates = Object.entries<number>(measure(items)).map(([name, value]) => {
    const sorted = draws.map((figures) => figures[name as Name]).sort((a, b) => a - b);
    const at = (quantile: number) => present(sorted[Math.round(quantile * (resamples - 1))], "a resample");
    return [name, { value, low: at(0.025), high: at(0.975), n: items.length, isShare: true }];
  });
  return Object.fromEntries(estimates);
}

/** Pass a difference within each item to get a paired interval. */
export function mean<T>(items: readonly T[], value: (item: T) => number): Estimate | null {
  return bootstrap(items.map(value), (sample) => ({ mean: meanOf(sample, Number) }))?.mean ?? null;
}

/** The estimate as a plain number, in units of `1 / factor`. */
export function scaled(estimate: Estimate | null | undefined, factor = 1): Estimate | null {
  if (!estimate) return null;
  const { value, low, high, n } = estimate;
  return { value: value * factor, low: low * factor, high: high * factor, n, isShare: false };
}

/** Cohen's kappa: agreement beyond chance. It is undefined, so null, when both raters always say the same one thing. */
export function kappa<T>(pairs: readonly (readonly [T, T])[]): number | null {
  const observed = meanOf(pairs, ([first, second]) => Number(first === second));
  const chance = sumBy(
    unique(pairs.flat()),
    (label) =>
      meanOf(pairs, ([first]) => Number(first === label)) *
      meanOf(pairs, ([, second]) => Number(second === label)),
  );
  return pairs.length === 0 || chance === 1 ? null : (observed - chance) / (1 - chance);
}
