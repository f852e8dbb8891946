import { contains, type Range } from "../documents/phrases.js";
import {
  isFunctionWord,
  sharesRoot,
  stemOf,
  type TaggedWord,
  taggedWords,
  wordsOf,
} from "../documents/words.js";
import {
  ALSO_DOING,
  AS_OBJECT,
  LEFT_IS_TIED,
  POSSESSIVE,
  RIGHT_IS_TIED,
  SIDE_BY_SIDE,
} from "./constructions.js";
import { referencesTo } from "./references.js";
import { meaningOf, parseRelation } from "./relations.js";
import { skeleton } from "./skeleton.js";
import type { Fact } from "./types.js";

/** Whether the sentence's grammar ties both arguments to the relation, in the roles that the fact gives them. */
export function isAttached({ sentence, subject, relation, object }: Omit<Fact, "distrust">): boolean {
  const words = taggedWords(sentence.span.text);
  const heads = wordsStating(relation, words);
  const preposition = prepositionOf(relation, words, heads);
  const { isPassive } = parseRelation(relation);
  const { sense, lead } = meaningOf(relation);

  const ties = (left: Range, right: Range, preposition: RegExp | undefined) =>
    heads.some((head) =>
      fitsConstruction(skeleton(words, { left, right, head, preposition }), relation, head.text, preposition),
    );

  const isTied = (subject: Range, object: Range, isDate: boolean) => {
    if (heads.length === 0) {
      const needsNoWord =
        /^\w+ (?:from|by)$/.test(relation) ||
        /^ha(?:s|ve|d)$/.test(relation) ||
        ["locate", "alias", "work"].includes(sense) ||
        isDate;
      return (
        needsNoWord &&
        SIDE_BY_SIDE.test(skeleton(words, { left: subject, right: object, head: undefined, preposition }))
      );
    }
    if (ties(subject, object, preposition)) return true;
    // The sentence may have the arguments in the other order.
    if (isPassive) return ties(object, subject, undefined);
    if (lead === "either") return ties(object, subject, preposition);
    return !preposition && ties(object, subject, /^by$/);
  };

  // The tagger takes the verb of "The office reports to" for a noun; the relation knows better.
  const retagged = words.map((word) => (heads.includes(word) ? { ...word, tag: "VERB" } : word));
  const objects = referencesTo(object, sentence, retagged);
  return referencesTo(subject, sentence, retagged).some((left) =>
    objects.some(
      (right) =>
        !contains(left, right) &&
        !contains(right, left) &&
        isTied(left, right, object.entity.kind === "date"),
    ),
  );
}

function fitsConstruction(
  letters: string,
  relation: string,
  head: string,
  preposition: RegExp | undefined,
): boolean {
  if (/ (?:of|at|for)$/.test(relation) && POSSESSIVE.test(letters)) return true;
  if (/^(?:is|are|was|were) \w+ (?!by)\w+$/.test(relation) && AS_OBJECT.test(letters)) return true;
  const isLeftTied = LEFT_IS_TIED.test(letters) || (head.endsWith("ing") && ALSO_DOING.test(letters));
  return isLeftTied && RIGHT_IS_TIED[preposition ? "byPreposition" : "directly"].test(letters);
}

/** In "was extracted from the bark of", the verb states the relation as much as the noun does. */
function wordsStating(relation: string, words: TaggedWord[]): TaggedWord[] {
  const { head, details } = parseRelation(relation);
  const own =
    head === ""
      ? []
      : [head, ...details.slice(0, 1).filter((word) => relation.indexOf(word) < relation.indexOf(head))];
  return words.filter(({ text }) =>
    own.some((word) => sharesRoot(stemOf(text), stemOf(word)) || word === `${text}ed`),
  );
}

/** The words that may stand in the sentence for the preposition that ends the relation, if one does. */
function prepositionOf(relation: string, words: TaggedWord[], heads: TaggedWord[]): RegExp | undefined {
  const last = wordsOf(relation.toLowerCase()).at(-1) ?? "";
  const tag = words.find(({ text }) => text === last)?.tag ?? "NOUN";
  if (last === parseRelation(relation).head || (!isFunctionWord(last) && /^(?:NOUN|ADJ|ADV)$/.test(tag)))
    return undefined;

  const accepted = /^(?:in|on|at|within)$/.test(last) ? ["in", "on", "at", "within"] : [last];
  // After a noun the preposition hardly matters: "heiress to", "a graduate of".
  const isNoun = (head: TaggedWord) =>
    head.tag === "NOUN" &&
    words
      .slice(0, words.indexOf(head))
      .slice(-2)
      .some(({ text }) => /^(?:,|an?|the)$/.test(text));
  if (last !== "by" && heads.some(isNoun)) accepted.push("of", "to");
  return new RegExp(`^(?:${accepted.join("|")})$`);
}
