import { stemmer } from "stemmer";
import englishModel from "wink-eng-lite-web-model";
import winkNlp, { type WinkMethods } from "wink-nlp";
import { remember } from "../collections.js";

/** A set from a list of words, for the tables that describe English. */
export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

const FUNCTION_WORDS = wordSet(`
  a an the this that these those some any each every all both either neither no such other another
  i we you he she it they me us him her them my our your his its their itself himself herself themselves s
  who whom whose which what when where why how whether
  am is are was were be been being has have had having do does did done
  can could may might must shall should will would
  of in on at by for from to with into onto as about after before during since until between among through
  over under within without against across along around near upon via per up out off down than
  and or but nor so if then also not very too just there here while although because however
`);

export function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

export const isFunctionWord = (word: string) => FUNCTION_WORDS.has(word.toLowerCase());

export const isCapitalised = (word: string) => /^\p{Lu}/u.test(word);

let loadedTagger: WinkMethods | undefined;
const tagger = () => {
  loadedTagger ??= winkNlp(englishModel, ["pos"]);
  return loadedTagger;
};

const stems = new Map<string, string>();

/** One form for "wrote", "writes" and "written". */
export function stemOf(word: string): string {
  const lower = word.toLowerCase();
  return remember(stems, lower, () => {
    const [lemma] = tagger()
      .readDoc(lower)
      .tokens()
      .out(tagger().its.lemma as never) as string[];
    return stemmer(lemma ?? lower);
  });
}

export const isDictionaryWord = (word: string) => !tagger().readDoc("").isOOV(word.toLowerCase());

/** "direct" and "director" come from one word, though they stem apart. */
export function sharesRoot(a: string, b: string): boolean {
  const [shorter, longer] = a.length < b.length ? [a, b] : [b, a];
  return (
    a === b ||
    (shorter.length >= 3 &&
      longer.startsWith(shorter) &&
      /^e?(?:[eo]?r|n|ion|ment)$/.test(longer.slice(shorter.length)))
  );
}

export interface TaggedWord {
  text: string;
  start: number;
  end: number;
  /** A Universal Dependencies part of speech, such as NOUN. */
  tag: string;
}

/** The words and punctuation of a sentence. */
export function taggedWords(sentence: string): TaggedWord[] {
  const tokens = tagger().readDoc(sentence).tokens();
  const tags = tokens.out(tagger().its.pos);
  let end = 0;
  return tokens.out().map((text, index) => {
    const start = Math.max(sentence.indexOf(text, end), end);
    end = start + text.length;
    return { text, start, end, tag: tags[index] ?? "X" };
  });
}

export function contentStems(text: string): string[] {
  return wordsOf(text)
    .filter((word) => !isFunctionWord(word))
    .map(stemOf);
}
