import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { answerF1, exactMatch } from "../../eval/metrics/answers.js";
import { scoreCorpus, tokenizeForMetrics } from "../../eval/metrics/corpus.js";
import { meteorWords } from "../../eval/metrics/meteor-words.js";

const score = (prediction: string, ...references: string[]) => scoreCorpus([prediction], [references]);

describe("BLEU", () => {
  it("is the geometric mean of the n-gram precisions", () => {
    const { bleu1, bleu2, bleu3, bleu4 } = score("a b c d x", "a b c d e");
    expect(bleu1).toBeCloseTo(4 / 5, 6);
    expect(bleu2).toBeCloseTo((3 / 5) ** (1 / 2), 6);
    expect(bleu3).toBeCloseTo((2 / 5) ** (1 / 3), 6);
    expect(bleu4).toBeCloseTo((1 / 5) ** (1 / 4), 6);
  });

  it("credits a word only as often as one reference has it", () => {
    expect(score("a a a a", "a a b c", "a b c d").bleu1).toBeCloseTo(2 / 4, 6);
  });

  it("penalises brevity against the closest reference, and the shorter of two as close", () => {
    expect(score("a b c d", "a", "a b c d e").bleu1).toBeCloseTo(Math.exp(1 - 5 / 4), 6);
    expect(score("a b c d", "a b c d e", "a b c").bleu1).toBeCloseTo(1, 6);
  });

  it("pools counts over the corpus", () => {
    expect(scoreCorpus(["a b c", "x"], [["a b c"], ["y"]]).bleu1).toBeCloseTo(3 / 4, 6);
  });
});

describe("ROUGE-L", () => {
  it("weighs the longest common subsequence with a beta of 1.2", () => {
    // "a c" is common: precision 2/4, recall 2/3.
    expect(score("c a x c", "a b c").rougeL).toBeCloseTo((2.44 * (1 / 3)) / (2 / 3 + 1.44 / 2), 6);
  });

  it("takes precision and recall each from its best reference", () => {
    expect(score("a b c", "a", "a b c d e").rougeL).toBeCloseTo(1, 6);
  });

  it("averages over the corpus", () => {
    expect(scoreCorpus(["a b c", "x"], [["a b c"], ["y"]]).rougeL).toBeCloseTo(1 / 2, 6);
  });

  it("counts a double space as a word, as coco-caption does, but not a space at the end", () => {
    expect(score("a  b ", "a b c").rougeL).toBeCloseTo(2 / 3, 6);
  });
});

describe("METEOR", () => {
  it("weighs function words at a third of content words", () => {
    const [precision, recall] = [1.5 / 1.75, 1.5 / 2.25];
    const mean = 1 / (0.15 / precision + 0.85 / recall);
    expect(score("the red boat", "red boat race").meteor).toBeCloseTo(mean * (1 - 0.6 * 0.5 ** 0.2), 6);
  });

  it("gives a stem match 0.6", () => {
    expect(score("boats sailed", "boat sailed").meteor).toBeCloseTo(0.8, 6);
  });

  it("takes off 0.6 when no two matches are adjacent", () => {
    expect(score("sank boat red", "red boat sank").meteor).toBeCloseTo(0.4, 6);
  });

  it("aligns repeated words so as to make the fewest chunks", () => {
    expect(score("the boat the pier", "the pier the boat").meteor).toBeCloseTo(1 - 0.6 * 0.5 ** 0.2, 6);
  });

  it("uses the best reference", () => {
    expect(score("Red boat?", "green pier", "red boat ?").meteor).toBeCloseTo(1, 6);
  });

  it("pools counts over the corpus", () => {
    const { meteor } = scoreCorpus(["red boat sank", "pier"], [["red boat sank"], ["gull"]]);
    expect(meteor).toBeCloseTo(3 / 4, 6);
  });

  it.each([
    ["Who’s the U.S.-born co-owner?", "who 's the us born co owner ?"],
    ["Dr. J. Voss paid $1,200.50, then left.", "dr. j. voss paid $ 1,200.50 , then left ."],
    ["“Tern” and 'Gull' (1990–92)...", `" tern " and ' gull ' ( 1990 - 92 ) ...`],
  ])("normalises %s", (text, expected) => {
    expect(meteorWords(text).map((word) => word.text)).toEqual(expected.split(" "));
  });
});

describe("CIDEr", () => {
  it("is 10 for perfect predictions", () => {
    expect(scoreCorpus(["a b c d", "e f g h"], [["a b c d"], ["e f g h"]]).cider).toBeCloseTo(10, 6);
  });

  it("gives no weight to what every segment's references have", () => {
    expect(scoreCorpus(["a x", "a y"], [["a b"], ["a c"]]).cider).toBe(0);
  });

  it("clips repeats and penalises a gap in length", () => {
    // Only one of 4 sizes, in one of 2 segments, matches. Its cosine is clipped from 1 to 1/2.
    const expected = (10 * (1 / 2) * Math.exp(-1 / 72)) / 4 / 2;
    expect(scoreCorpus(["a a", "x"], [["a"], ["b"]]).cider).toBeCloseTo(expected, 6);
  });

  it("averages over a segment's references", () => {
    expect(scoreCorpus(["a", "x"], [["a", "b"], ["c"]]).cider).toBeCloseTo(10 / 2 / 4 / 2, 6);
  });
});

describe("scoreCorpus", () => {
  it("scores an empty corpus or an empty prediction 0", () => {
    expect(Object.values(scoreCorpus([], []))).toEqual(Array(7).fill(0));
    expect(Object.values(score("", "a b"))).toEqual(Array(7).fill(0));
  });

  it("refuses predictions without references", () => {
    expect(() => scoreCorpus(["a", "b"], [["a"]])).toThrow("differ in number (2 and 1)");
    expect(() => scoreCorpus(["a", "b"], [["a"], []])).toThrow("Prediction 2 has no reference");
  });

  it("keeps every score in its range", () => {
    const word = fc.constantFrom("the", "boat", "boats", "Pier", "?", "");
    const text = fc.array(word, { maxLength: 8 }).map((words) => words.join(" "));
    const corpus = fc.array(fc.tuple(text, fc.array(text, { minLength: 1, maxLength: 3 })), { maxLength: 4 });
    fc.assert(
      fc.property(corpus, (pairs) => {
        const { cider, ...others } = scoreCorpus(
          pairs.map(([prediction]) => prediction),
          pairs.map(([, references]) => references),
        );
        return [cider / 10, ...Object.values(others)].every((value) => value >= 0 && value <= 1 + 1e-9);
      }),
    );
  });
});

describe("tokenizeForMetrics", () => {
  it("lowers case and splits punctuation off", () => {
    expect(tokenizeForMetrics(' Who built  "Île Noire",\nAda\'s ship? ')).toBe(
      `who built " île noire " , ada ' s ship ?`,
    );
  });
});

describe("HotpotQA's answer scores", () => {
  it.each([
    ["The  Red Boat.", "red boat", true, 1],
    ["U.S.", "us", true, 1],
    ["Ada Voss", "Captain Ada Marie Voss", false, 2 / 3],
    ["boat boat", "boat pier", false, 1 / 2],
    ["north-east", "north east", false, 0],
    ["1990–92", "199092", false, 0],
    ["añan", "ñ", false, 0],
    ["Yes.", "yes", true, 1],
    ["yes it is", "yes", false, 0],
    ["no", "No Doubt", false, 0],
    ["noanswer", "noanswer given", false, 0],
    ["the", "a", true, 0],
  ])("%s against %s", (prediction, gold, isExact, f1) => {
    expect(exactMatch(prediction, gold)).toBe(isExact);
    expect(answerF1(prediction, gold)).toBeCloseTo(f1, 9);
  });
});
