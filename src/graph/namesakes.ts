import { groupBy, unique } from "../collections.js";
import type { Corpus } from "../documents/corpus.js";
import { findPhrase } from "../documents/phrases.js";
import type { Sentence } from "../documents/types.js";

const ANOTHER_BEFORE =
  /\b(?:another|a different|a second|an unrelated|the other|confused with(?: the \w+)?)(?: (?:\w+ )?(?:named|called))?,? $/i;
const ANOTHER_AFTER = /^[ ,(]+(?:no relation|unrelated|not to be confused)/i;
const BIRTH_YEAR =
  /^,? (?:\((?:[^()]{0,60}?\b(?:born|b\.) [^()]{0,30}?|[^()\d]{0,20}(?:\d\d? )?[^()\d]{0,12}(?=\d{4} ?[–—-]))|(?:who )?(?:was )?born\b[^.;]{0,50}?)\b(\d{4})\b/;

/** A sign in the text of which bearer of a name is meant from here on. */
interface Cue {
  sentence: Sentence;
  at: number;
  birthYear: string | undefined;
}

/** Says which bearer of a name is meant at an offset of a sentence. */
export type BearerAt = (sentence: Sentence, offset: number) => string;

/**
 * Tells apart the bearers of one name, or returns nothing if the documents give no sign of several.
 * Where it is unclear who is meant, the mention gets a bearer of its own: a missing link costs
 * a few chains, and a wrong one makes false questions.
 */
export function findBearers(corpus: Corpus, name: string): BearerAt | undefined {
  const cues = corpus.sentencesWith(name).flatMap((sentence) => cuesIn(sentence, name));
  if (!showsSeveral(cues)) return undefined;
  const cuesByDocument = groupBy(cues, ({ sentence }) => sentence.passage.document);

  return (sentence, offset) => {
    const { document } = sentence.passage;
    const own = cuesByDocument.get(document) ?? [];
    if (!showsSeveral(own)) return own[0]?.birthYear ?? document.hash;
    const latest = own.findLast(({ at }) => at <= offset);
    if (latest?.sentence.paragraphId !== sentence.paragraphId) return sentence.paragraphId;
    return latest.birthYear ?? `${document.hash}:${latest.at}`;
  };
}

function showsSeveral(cues: Cue[]): boolean {
  const years = unique(cues.map((cue) => cue.birthYear));
  return years.length > 1 || years.includes(undefined);
}

function cuesIn(sentence: Sentence, name: string): Cue[] {
  const { text, start: offset } = sentence.span;
  return findPhrase(text, name).flatMap(({ start, end }) => {
    const birthYear = text.slice(end).match(BIRTH_YEAR)?.[1];
    const isAnother =
      ANOTHER_BEFORE.test(text.slice(0, start)) && !/^ \p{Ll}+ (?:is|was|has|had)\b/u.test(text.slice(end));
    const isCue = birthYear !== undefined || isAnother || ANOTHER_AFTER.test(text.slice(end));
    return isCue ? [{ sentence, at: offset + start, birthYear }] : [];
  });
}
