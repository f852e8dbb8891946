import { stemmer } from "stemmer";
import { wordsOf } from "./tokens.js";

export interface MeteorWord {
  text: string;
  stem: string;
  isFunctionWord: boolean;
}

/** Stands in for METEOR's own list, which holds the most frequent tokens of a news corpus. */
const FUNCTION_WORDS = new Set(
  [
    "a an the this that some all no other more one two",
    "i you he she it we they his her its their there",
    "who what which when",
    "about after as at by for from in into of on out over than to up with",
    "and but if or so also not",
    "be been is are was were has have had can could will would",
    `'s 't . , : ? ' " ( ) -`,
  ].flatMap(wordsOf),
);

/** An initial or a title keeps its full stop, though a capital follows. */
const ABBREVIATION = /^(?:[A-Z]|Mrs?|Ms|Dr|Prof|St|Sr|Gen|Col|Lt|Capt|Gov|Sen|Rev|Bros|vs?)\.$/;

/** Applied in this order, to text that has a space at each end. */
const RESPELLINGS: [pattern: RegExp, replacement: string][] = [
  [/[`‘’]/g, "'"],
  [/[“”]|''/g, '"'],
  [/\.{2,}|[^\p{L}\p{M}\d\s.,'-]/gu, " $& "],
  [/–|--/g, "-"],
  // A comma stays inside a number.
  [/(?<!\d),|,(?!\d)/g, " , "],
  // The halves of a compound can each earn credit.
  [/(?<=[\p{L}\d.])-(?=[\p{L}\d])/gu, " "],
  // An apostrophe is a quotation mark unless it is inside a word, where it begins a clitic.
  [/(?<![\p{L}\d])'|'(?!\p{L})/gu, " ' "],
  [/(?<=\p{L})'|(?<=\d)'(?=s)/gu, " '"],
];

/** Splits and lower-cases raw text, after the manner of METEOR's `-norm` option. */
export function meteorWords(text: string): MeteorWord[] {
  const respelt = RESPELLINGS.reduce((result, [from, to]) => result.replace(from, to), ` ${text} `);
  return wordsOf(respelt)
    .flatMap((word, at, words) => settleFullStop(word, words[at + 1] ?? ""))
    .map((word) => word.toLowerCase())
    .map((word) => ({ text: word, stem: stemmer(word), isFunctionWord: FUNCTION_WORDS.has(word) }));
}

/** "U.S." becomes "US", other abbreviations stay whole, and the stop that ends a sentence is a word. */
function settleFullStop(word: string, next: string): string[] {
  if (!/[^.]\.$/.test(word)) return [word];
  const body = word.slice(0, -1);
  if (body.includes(".") && /\p{L}/u.test(body)) return [body.replaceAll(".", "")];
  return ABBREVIATION.test(word) || /^[a-z]/.test(next) ? [word] : [body, "."];
}
