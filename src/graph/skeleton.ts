import { contains, type Range } from "../documents/phrases.js";
import { isCapitalised, type TaggedWord } from "../documents/words.js";

/**
 * A sentence as one letter a word, so that its grammar can be matched by short patterns.
 *
 *     L R  the two arguments     V  the relation's head word     P  the relation's preposition
 *     N    another name, or a number      i  a pronoun           g  his, its, their
 *     v    another verb          x  an auxiliary or adverb       t  "to" before a verb
 *     p    another preposition   a  an article                   w  any other word
 *     r    who, which, that      c  and, but, or                 '  a possessive ending
 *     ,    a comma, colon or dash          ;  the end of a clause     (  a remark in brackets
 *
 * "It was promoted by Edmund Thrale, a quarry owner born in Dunmarrow" is `ixvpL,awwVPR`.
 */
export function skeleton(words: TaggedWord[], roles: Roles): string {
  const letters = words.map((word, index) => {
    for (const [letter, range] of [
      ["L", roles.left],
      ["R", roles.right],
    ] as const) {
      if (overlaps(range, word))
        return /^(?:his|her|its|their)$/i.test(word.text) && isNounNext(words, index) ? `${letter}'` : letter;
    }
    return roles.head && contains(roles.head, word) ? "V" : letterOf(word, words, index, roles.preposition);
  });
  return letters
    .join("")
    .replace(/([LRN])\1+/g, "$1")
    .replace(/\([^()LRV]*\)|\)/g, "");
}

export interface Roles {
  left: Range;
  right: Range;
  head: Range | undefined;
  preposition: RegExp | undefined;
}

const overlaps = (a: Range, b: Range) => a.start < b.end && b.start < a.end;

const isNounNext = (words: TaggedWord[], index: number) =>
  /^(?:NOUN|ADJ|PROPN|NUM|ADV)$/.test(words[index + 1]?.tag ?? "");

/** Inside a short quotation, which is most likely a title. */
function isInQuotes(words: TaggedWord[], index: number): boolean {
  const marks = words.flatMap(({ text }, at) => (/^["“”]$/.test(text) ? [at] : []));
  const closing = marks.findIndex((at) => at > index);
  return closing % 2 === 1 && (marks[closing] ?? 0) - (marks[closing - 1] ?? 0) <= 8;
}

const BY_WORD: [RegExp, string][] = [
  [/^(?:[,:—]|--)$/, ","],
  [/^(?:;|when|while|whereas|because|although|though|if|unless)$/, ";"],
  [/^\($/, "("],
  [/^\)$/, ")"],
  [/^['’]s$/, "'"],
  [/^(?:who|whom|which|that|where)$/, "r"],
  [/^(?:his|its|their|our|whose)$/, "g"],
  [/^(?:he|she|it|they|we|him|them|us)$/, "i"],
  [/^(?:and|but|or)$/, "c"],
  [/^(?:an?|the)$/, "a"],
  [/^(?:is|are|was|were|be|been|being|has|have|had|became|first|later|also|now|then|still|up|out)$/, "x"],
  [/^(?:including|named|called|titled)$/, "w"],
  [/^(?:located|situated|based)$/, "x"],
  [/^(?:of|in|on|at|by|for|from|with|into|as|after|before|during|since|until|under|near|through)$/, "p"],
];

const BY_TAG: Record<string, string> = {
  AUX: "x",
  ADV: "x",
  ADP: "p",
  SCONJ: ";",
  NUM: "N",
  PUNCT: "",
  SYM: "",
  DET: "a",
};

function letterOf(
  word: TaggedWord,
  words: TaggedWord[],
  index: number,
  preposition: RegExp | undefined,
): string {
  const [before, after] = [words[index - 1], words[index + 1]];
  const text = word.text.toLowerCase();
  if (isCapitalised(word.text) && index > 0 && before?.text !== ":") return "N";
  if (word.tag !== "PUNCT" && isInQuotes(words, index)) return "N";
  if (text === "of" && /^(?:city|town|village|port|state|county|province|island)$/.test(before?.text ?? ""))
    return "w";
  if (text === "since" && after?.tag === "VERB") return "x";
  if (preposition?.test(text)) return "P";
  if (text === "to") return after?.tag === "VERB" ? "t" : "p";
  if (text === "her") return isNounNext(words, index) ? "g" : "i";
  if (/^['’]$/.test(text)) return before?.end === word.start && before.text.endsWith("s") ? "'" : "";
  const letter = BY_WORD.find(([pattern]) => pattern.test(text))?.[1] ?? BY_TAG[word.tag];
  if (letter !== undefined) return letter;
  if (word.tag === "PROPN") return "N";
  // After an article or a hyphen a participle is an adjective: "a converted chapel".
  return word.tag === "VERB" && !/^(?:an?|the|-)$/i.test(before?.text ?? "") ? "v" : "w";
}
