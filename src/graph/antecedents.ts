import { hasPhrase } from "../documents/phrases.js";
import type { Sentence } from "../documents/types.js";
import { isCapitalised, isFunctionWord, type TaggedWord, wordsOf } from "../documents/words.js";
import { contextOf } from "./mentions.js";
import { CAPITALISED_RUN, namesIn } from "./names.js";

export const PERSONAL_PRONOUN = /^(?:he|she|him|her|his)$/i;

/** A sentence that opens so goes on about the same person, whomever else it names. */
const KEEPS_ITS_TOPIC =
  /^(?:(?:in|on|at|by|as|after|since|for|when) [^,]{0,40}?,? )?(?:both )?(?:he|she|his|her)\b/i;

/** Whether "he" or "she" could mean `name`: it could be a person, and nobody else has taken over the story since. */
export function couldBeAntecedent(name: string, pronoun: TaggedWord, sentence: Sentence): boolean {
  const names = namesIn(sentence.passage.document);
  if (!names.couldBePerson(name)) return false;

  const parts = wordsOf(name).filter((word) => isCapitalised(word) && !isFunctionWord(word));
  // In "Oult taught her", she is anyone but Oult.
  const isObject =
    /^(?:him|her)$/.test(pronoun.text) &&
    !/^ \p{Ll}+(?: \p{Ll}+)?,? \p{Lu}/u.test(sentence.span.text.slice(pronoun.end));
  const ownStart = isObject ? [] : [sentence.span.text.slice(0, pronoun.start)];
  for (const text of [...ownStart, ...contextOf(sentence).map((span) => span.text)]) {
    if ([name, ...parts].some((part) => hasPhrase(text, part))) return true;
    const namesAnother = text.match(CAPITALISED_RUN)?.some((run) => names.isPerson(run));
    if (namesAnother && !KEEPS_ITS_TOPIC.test(text)) return false;
  }
  return true;
}
