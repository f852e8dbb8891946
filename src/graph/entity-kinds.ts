import { isCapitalised, isFunctionWord, stemOf, wordSet, wordsOf } from "../documents/words.js";
import type { EntityKind } from "./types.js";

const CALENDAR_WORDS = wordSet(`
  january february march april may june july august september october november december
  jan feb mar apr jun jul aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday
  spring summer autumn fall winter century centuries early mid late bc bce ad ce am pm
`);

const NUMBER_WORDS = wordSet(`
  zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred hundreds thousand
  thousands million millions billion billions half dozen dozens
`);

const APPROXIMATIONS = wordSet(
  "about around approximately roughly nearly almost over under more less than at least most up to only some",
);

/** Openers that point at something else, or at no one thing. */
const LOOSE_OPENERS = wordSet(`
  i we you he she it they me us him her them my our your his its their this that these those there one
  some many most several few other others another such any each every all both various certain no same
  someone something anyone anything everyone everything who what which
`);

/** Nouns and modifiers that could stand for many things in any text. */
const VAGUE_WORDS = wordSet(`
  people person man men woman women group member thing way part area place region country city town world time
  year day period company organization government system process method problem issue result effect example
  number amount type kind form role idea work use change information data value user event case level point
  state study team film book album song act law name life structure function feature approach factor author
  scientist researcher situation activity action support power control order fact question model project
  new old large small important different major main great first second next last own local general public
`);

const LONGEST_TERM = 4;

const isNumeral = (word: string) => /^\d/.test(word) || NUMBER_WORDS.has(word.toLowerCase());

function isDate(words: string[]): boolean {
  const isCalendar = (word: string) => CALENDAR_WORDS.has(word.toLowerCase());
  const isYear = (word: string) => /^(?:1\d|20)\d\ds?$/.test(word);
  if (words.some((word) => /^centur/.test(word))) return true;
  const fits = (word: string) => isCalendar(word) || isFunctionWord(word) || /^\d/.test(word);
  return words.every(fits) && words.some((word) => isCalendar(word) || isYear(word));
}

/** `isCommonWord` tells a name from a common noun that merely opens a sentence. */
export function kindOf(text: string, isCommonWord: (word: string) => boolean): EntityKind {
  // "Ji-min" is one word of a name.
  const words = wordsOf(text.replace(/(?<= \p{Lu}\p{Ll}{1,4})-(?=\p{Ll}{2,4}$)/u, ""));
  const [first = "", last = first] = [words[0], words.at(-1)];
  if (isDate(words) || /^\d\d?:\d\d\b/.test(text)) return "date";

  // "Most Prometheus" is the start of "Most Prometheus components".
  if (/^(?:most|many|some|several|other|both|each|such)$/i.test(first)) return "vague";

  const isTitle =
    words.length > 1 &&
    words.every((word) => !/^\p{Ll}/u.test(word) || word.length <= 3 || isFunctionWord(word));
  const endsLikeName = isCapitalised(last) || (/^\d/.test(last) && isCapitalised(first));
  if (isTitle && endsLikeName && !/^\d/.test(first) && (isCapitalised(first) || first.length <= 3))
    return "name";
  if (isNumeral(words.find((word) => !APPROXIMATIONS.has(word.toLowerCase())) ?? "")) return "quantity";
  if (/^[A-Z]{2,}$/.test(first) && words.length === 1) return "name";
  if (LOOSE_OPENERS.has(first.toLowerCase()) || /\b(?:you|us|it|him|them|his|her|its|their)\b/.test(text))
    return "vague";

  const isVague = (word: string) =>
    isFunctionWord(word) ||
    VAGUE_WORDS.has(
      word
        .toLowerCase()
        .replace(/ies$/, "y")
        .replace(/(?<!s)s$/, ""),
    ) ||
    VAGUE_WORDS.has(stemOf(word));
  if (words.every(isVague)) return "vague";
  if (words.length === 1 && isCapitalised(first) && !isCommonWord(first)) return "name";
  const isClause = words.length > LONGEST_TERM || words.some((word) => isFunctionWord(word) && word !== "of");
  return isClause ? "phrase" : "term";
}
