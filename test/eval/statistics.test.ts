import fc from "fast-check";
import { expect, it } from "vitest";
import { linksSameThings, matchedFacts, statesSameFact } from "../../eval/metrics/facts.js";
import { kappa, mean, share } from "../../eval/statistics.js";
import { factLineSchema } from "../../src/prompts/fact-line.js";

const trials = (successes, n) => Array.from({ length: n }, (_, index) => index < successes);

it("gives Wilson's interval as Newcombe 1998 tabulates it", () => {
  const rounded = ({ low, high }) => [low, high].map((bound) => Number(bound.toFixed(4)));
  expect(rounded(share(trials(81, 263), Boolean))).toEqual([0.2553, 0.3662]);
  expect(rounded(share(trials(0, 20), Boolean))).toEqual([0, 0.1611]);
  expect(share([], Boolean)).toBeNull();
});

it("keeps a share inside its interval, and the interval inside 0 to 1", () => {
  fc.assert(
    fc.property(fc.array(fc.boolean(), { minLength: 1, maxLength: 60 }), (outcomes) => {
      for (const { low, value, high } of [share(outcomes, Boolean), mean(outcomes, Number)])
        expect([0, low, value, high, 1].toSorted((a, b) => a - b)).toEqual([0, low, value, high, 1]);
    }),
    { seed: 1, numRuns: 50 },
  );
});

it("bootstraps a mean to about the normal interval, and the same each time", () => {
  const estimate = mean(trials(200, 400), Number);
  expect(estimate.high - estimate.low).toBeCloseTo(2 * 1.96 * 0.025, 2);
  expect(mean(trials(200, 400), Number)).toEqual(estimate);
});

it("gives Cohen's kappa, and none where chance explains everything", () => {
  const pairs = (first, second, n) => Array(n).fill([first, second]);
  expect(kappa([...pairs(1, 1, 20), ...pairs(1, 0, 5), ...pairs(0, 1, 10), ...pairs(0, 0, 15)])).toBeCloseTo(
    0.4,
    9,
  );
  expect(kappa(pairs(1, 1, 5))).toBeNull();
});

it.each([
  ["Quill | directed | the Glass Harvest", true, true],
  ["Glass Harvest | was directed by | Nora Quill", true, true],
  ["Glass Harvest | directed | Nora Quill", true, false],
  ["Nora Quill | stars in | Glass Harvest", true, false],
  ["Nora Quill | directed | Glass Garden", false, false],
])("matches %s loosely: %s, strictly: %s", (line, loosely, strictly) => {
  const [gold, given] = ["Nora Quill | directed | Glass Harvest", line].map((text) =>
    factLineSchema.parse(text),
  );
  expect([linksSameThings(gold, given), statesSameFact(gold, given)]).toEqual([loosely, strictly]);
  expect(matchedFacts([gold], [given, given], linksSameThings)).toHaveLength(Number(loosely));
});
