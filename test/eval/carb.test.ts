import { describe, expect, it } from "vitest";
import { countCarbSentences, type Extraction, scoreCarb, scoreCarbCounts } from "../../eval/metrics/carb.js";

/** From "subject | relation | object | ...". */
function tuple(text: string, more: Partial<Extraction> = {}): Extraction {
  const [subject = "", relation = "", ...objects] = text.split(" | ");
  return { sentence: "One .", relation, args: [subject, ...objects], ...more };
}

const near = (precision: number, recall: number) => ({
  precision: expect.closeTo(precision, 9),
  recall: expect.closeTo(recall, 9),
});

describe("matching two tuples", () => {
  it.each([
    ["counts shared words", "Ada Voss | built | the old pier", "Ada | built | a pier", 3 / 4, 3 / 6],
    ["heeds case", "Ada | built | piers", "ada | built | piers", 2 / 3, 2 / 3],
    ["needs a shared relation word", "Ada | built | piers", "Ada | made | piers", 0, 0],
    ["compares slot by slot", "Ada | met | Bo", "Bo | met | Ada", 1 / 3, 1 / 3],
    ["joins later arguments", "Ada | built | piers | in May", "Ada | built | piers in | May", 1, 1],
    ["needs as many slots as the gold has", "Ada | built | piers", "Ada | built", 0, 0],
    ["ignores a slot that the gold lacks", "Ada | sailed", "Ada | sailed | far away", 1, 1],
    ["lets be stand for its forms", "Ada | was | captain", "Ada | be | captain", 1, 1],
    ["credits a matched be once", "Ada | will be | captain", "Ada | be | captain", 1, 3 / 4],
    ["lets speech come first", "Ada | said | it sank", "it sank | said | Ada", 1, 1],
  ])("%s", (_, gold, predicted, precision, recall) => {
    expect(scoreCarb([tuple(gold)], [tuple(predicted)])).toMatchObject(near(precision, recall));
  });
});

describe("scoreCarb", () => {
  const piers = tuple("Ada | built | piers");
  const boats = tuple("Ada | built | boats");
  const gulls = tuple("Bo | fed | gulls", { sentence: "Two ." });

  it("lets one prediction recall several gold tuples", () => {
    const scores = scoreCarb([piers, boats], [tuple("Ada | built | piers and boats")]);
    expect(scores).toMatchObject({ ...near(3 / 5, 1), f1: expect.closeTo(3 / 4, 9) });
  });

  it("credits a repeated prediction once", () => {
    expect(scoreCarb([piers], [piers, piers])).toMatchObject(near(1 / 2, 1));
  });

  it("pairs the best matches first", () => {
    const predicted = [tuple("Ada | built | huts"), piers];
    expect(scoreCarb([piers, boats], predicted)).toMatchObject(near(5 / 6, 5 / 6));
  });

  it("counts a missed sentence against recall, and ignores one that has no gold", () => {
    expect(scoreCarb([piers, gulls], [piers])).toMatchObject(near(1, 1 / 2));
    expect(scoreCarb([piers], [piers, gulls])).toMatchObject(near(1, 1));
  });

  it("finds a sentence however it is tokenised", () => {
    const gold = { ...piers, sentence: "Ada -LRB- 40 -RRB- did n't stop ." };
    expect(scoreCarb([gold], [{ ...piers, sentence: "Ada (40) didn't stop." }]).f1).toBe(1);
  });

  it("finds the confidence threshold with the best F1", () => {
    const predicted = [
      { ...piers, confidence: 0.9 },
      tuple("Ada | ate | figs", { confidence: 0.2 }),
      { ...gulls, confidence: 0.5 },
    ];
    expect(scoreCarb([piers, gulls], predicted)).toMatchObject({
      ...near(2 / 3, 1),
      best: { precision: 1, recall: 1, f1: 1, threshold: 0.5 },
    });
  });

  it("scores no predictions 0", () => {
    const zero = { precision: 0, recall: 0, f1: 0 };
    expect(scoreCarb([piers], [])).toEqual({ ...zero, best: { ...zero, threshold: 0 } });
  });

  it("gives counts by sentence, which can be resampled", () => {
    const counts = countCarbSentences([piers, gulls], [piers, boats]);
    expect(counts).toEqual([
      { sentence: "One .", predictedTuples: 2, precisionCredit: 1, goldTuples: 1, recallCredit: 1 },
      { sentence: "Two .", predictedTuples: 0, precisionCredit: 0, goldTuples: 1, recallCredit: 0 },
    ]);
    expect(scoreCarbCounts([...counts, ...counts.slice(1)])).toMatchObject(near(1 / 2, 1 / 3));
  });
});
