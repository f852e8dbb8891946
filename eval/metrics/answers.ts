import { sharedWordCount } from "./ngrams.js";
import { ratio } from "./ratios.js";
import { withoutAsciiPunctuation, wordsOf } from "./tokens.js";

/** These are right or wrong: "no" earns nothing for being part of "No Doubt". */
const ALL_OR_NOTHING = new Set(["yes", "no", "noanswer"]);

/** `\b` would not do: in JavaScript it finds the article "an" in "añan", and in Python it does not. */
const ARTICLE = /(?<![\p{L}\p{N}])(?:an?|the)(?![\p{L}\p{N}])/gu;

/** HotpotQA's exact match, which ignores case, articles, spacing and ASCII punctuation. */
export function exactMatch(prediction: string, gold: string): boolean {
  return normalised(prediction) === normalised(gold);
}

/** HotpotQA's F1 over the words of two answers, from 0 to 1. */
export function answerF1(prediction: string, gold: string): number {
  const [given, wanted] = [normalised(prediction), normalised(gold)];
  if (ALL_OR_NOTHING.has(given) || ALL_OR_NOTHING.has(wanted)) return given === wanted ? 1 : 0;
  const [givenWords, wantedWords] = [wordsOf(given), wordsOf(wanted)];
  return ratio(2 * sharedWordCount(givenWords, wantedWords), givenWords.length + wantedWords.length);
}

/** The best of each score over an answer's accepted forms. */
export function bestAnswerScores(prediction: string, golds: string[]): { em: boolean; f1: number } {
  return {
    em: golds.some((gold) => exactMatch(prediction, gold)),
    f1: Math.max(0, ...golds.map((gold) => answerF1(prediction, gold))),
  };
}

function normalised(answer: string): string {
  return wordsOf(withoutAsciiPunctuation(answer.toLowerCase()).replace(ARTICLE, " ")).join(" ");
}
