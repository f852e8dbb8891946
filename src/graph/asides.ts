import { isFunctionWord, taggedWords } from "../documents/words.js";
import { CAPITALISED_RUN } from "./names.js";

/** A fact stated in passing. It has no object when the sentence gives only a pronoun. */
export interface Aside {
  subject: string;
  relation: string;
  object?: string | undefined;
}

const TAKES_OF =
  "(?<=University|School|Institute|College|Museum|Academy|Bank|Guild|Society|Gulf|Department|House|(?:King|Queen|Prince|Princess|Duke|Duchess|Count|Countess) \\p{Lu}\\p{Ll}+)";
const NAME = `${CAPITALISED_RUN.source}(?:${TAKES_OF} of (?:the )?${CAPITALISED_RUN.source})?`;
const WORD = "\\p{Ll}[\\p{L}-]*";

/** Not the first or last part of something longer, such as "Rope and Glory" or "The Miller's Oath". */
const whole = (group: string) =>
  `(?<!\\p{L}|\\p{Lu}\\p{L}*(?:['’]s| and| of| of the| the)? )(?<${group}>${NAME})(?![\\p{L}'’-]| (?:the )?\\p{Lu})`;

/** "his daughter Clara Voss", "Pell's partner, Ann Roe", "Acme, whose owner, Jo Pell". */
const POSSESSED = new RegExp(
  `(?:\\b(?:[Hh]is|[Hh]er|[Ii]ts|[Tt]heir)|(?<object>${NAME})(?:['’]s|, whose)) (?<role>(?:${WORD} )?${WORD})(?:,| is| was)? (?:the ${WORD} )?["“]?${whole("subject")}`,
  "gu",
);

/** "Ann Roe, a chemist at Acme", "Tides, a journal published by Acme". */
const APPOSED = new RegExp(
  `${whole("subject")}, (?=(?<role>(?:an?|the) (?:${WORD} ){1,4}?(?:of|at|in|on|from|by|for|near)) (?:the )?(?:${WORD} )?${whole("object")})`,
  "gu",
);

/** Such asides link much of a text together, and a small model skips most of them. */
export function asidesIn(sentence: string): Aside[] {
  const isNoun = (word: string | undefined) =>
    taggedWords(sentence).some(({ text, tag }) => text === word && tag === "NOUN");
  const asides: Aside[] = [];

  for (const { groups: { subject = "", role: words = "", object } = {} } of sentence.matchAll(POSSESSED)) {
    const role = words.split(" ").filter((word) => word !== "is" && word !== "was");
    const isPlural = /[^s]s$/.test(role.at(-1) ?? "");
    if (isNoun(role.at(-1)) && !isPlural && !role.some(isFunctionWord))
      asides.push({ subject, relation: `is the ${role.join(" ")} of`, object });
  }
  for (const { groups: { subject = "", role = "", object } = {}, index } of sentence.matchAll(APPOSED)) {
    const inner = role.split(" ").slice(1, -1);
    // In "born in Ferrow, the son of Jo Pell", the aside is not about Ferrow.
    const followsPlace = /\b(?:in|at|of|from|near|on) (?:the )?$/i.test(sentence.slice(0, index));
    // "Built by the Reliability team" is not about Reliability.
    const modifiesNoun = isNoun(sentence.split(`${object} `)[1]?.match(/^\p{Ll}+/u)?.[0]);
    if (inner.some(isNoun) && !modifiesNoun && !inner.some(isFunctionWord) && !followsPlace)
      asides.push({ subject, relation: `is ${role}`, object });
  }
  return asides;
}
