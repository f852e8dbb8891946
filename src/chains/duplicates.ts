import { appendTo } from "../collections.js";
import { fold } from "../documents/phrases.js";
import { contentStems } from "../documents/words.js";

/** The share of their words that two questions with one answer may have in common. */
const MOST_OVERLAP = 0.65;

/** The questions of a run so far, by wording. */
export class SeenQuestions {
  readonly #wordings = new Set<string>();
  readonly #stemsByAnswer = new Map<string, Set<string>[]>();

  /** Records the question and returns true, unless it repeats an earlier one. */
  addIfNew(question: string, answer: string): boolean {
    const stems = new Set(contentStems(question));
    const isNearCopy = (other: Set<string>) =>
      [...stems].filter((stem) => other.has(stem)).length > MOST_OVERLAP * new Set([...stems, ...other]).size;
    if (this.#wordings.has(fold(question)) || this.#stemsByAnswer.get(answer)?.some(isNearCopy)) return false;
    this.#wordings.add(fold(question));
    appendTo(this.#stemsByAnswer, answer, stems);
    return true;
  }
}
