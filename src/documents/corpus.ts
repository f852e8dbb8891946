import { appendTo, sortBy, unique } from "../collections.js";
import { passagesOf } from "./passages.js";
import { fold, hasPhrase } from "./phrases.js";
import type { Passage, Sentence, SourceDocument } from "./types.js";
import { wordsOf } from "./words.js";

/** All the documents of a run, with a word index that says where a name is mentioned before any model reads. */
export class Corpus {
  readonly passages: Passage[];
  readonly sentences: Sentence[];
  readonly #byWord = new Map<string, Sentence[]>();

  constructor(
    readonly documents: readonly SourceDocument[],
    passages = documents.flatMap(passagesOf),
  ) {
    this.passages = passages;
    this.sentences = this.passages.flatMap((passage) => passage.sentences);
    for (const sentence of this.sentences) {
      for (const word of unique(wordsOf(fold(sentence.span.text)))) appendTo(this.#byWord, word, sentence);
    }
  }

  /** In reading order. */
  sentencesWith(phrase: string): Sentence[] {
    const lists = wordsOf(fold(phrase)).map((word) => this.#byWord.get(word) ?? []);
    const [rarest = []] = sortBy(lists, (list) => list.length);
    return rarest.filter((sentence) => hasPhrase(sentence.span.text, phrase));
  }
}
