import type { Corpus } from "../documents/corpus.js";
import { findPhrase } from "../documents/phrases.js";
import { isFunctionWord } from "../documents/words.js";
import type { Entity } from "../graph/types.js";

const SENTENCES_SEARCHED = 8;

/** Whether the documents use a name as they would "Oakum Street", with no article anywhere near it. */
export function takesNoArticle({ name, kind }: Entity, corpus: Corpus): boolean {
  const before = corpus
    .sentencesWith(name)
    .slice(0, SENTENCES_SEARCHED)
    .flatMap(({ span: { text } }) => findPhrase(text, name).map(({ start }) => text.slice(0, start)));
  const hasDeterminer = (text: string) => {
    const [, determiner, between = ""] =
      text.match(/\b(the|an?|its|his|her|their|\S+['’]s) ((?:\S+ ){0,2})["“]?$/i) ?? [];
    return determiner !== undefined && !between.split(" ").some(isFunctionWord);
  };
  return kind === "name" && before.length > 0 && !before.some(hasDeterminer);
}

/** Mends a small model's two commonest slips: "Which song is the song of", and "the" before a name that takes none. */
export function tidied(question: string, bareName: string | undefined): string {
  const plain = question.replace(
    /^Which (?:\S+ )?(\S+) ((?:is|are|was|were) the (?:\S+ ){0,3}\1\b)/,
    "What $2",
  );
  const [found] = bareName ? findPhrase(plain, `the ${bareName}`) : [];
  return found ? plain.slice(0, found.start) + plain.slice(found.start + "the ".length) : plain;
}
