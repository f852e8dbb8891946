import { contains, type Range } from "../documents/phrases.js";
import { isFunctionWord, sharesRoot, stemOf, taggedWords, wordsOf } from "../documents/words.js";
import { referencesTo } from "./references.js";
import { meaningOf, parseRelation } from "./relations.js";
import { skeleton } from "./skeleton.js";
import type { Fact } from "./types.js";

// A small model's usual mistake is to take real words from a sentence and join the wrong ones. These are the
// ways in which English ties a relation to its arguments, written in the letters of `skeleton`.

const either = (...patterns: string[]) => new RegExp(patterns.join("|"));

/** "the young painter", before a name. */
const LEAD_IN = "[awg]*";
/** L with what may trail it: "L of York", "L and Ann Roe", "L, a painter,". */
const WHOLE_L = `L(?!')w?(?:[pP]${LEAD_IN}N)?(?:[,c]+${LEAD_IN}N)*(?:,[^;]*,)?`;
/** L as a clause's subject, after any opening phrase. */
const SUBJECT_L = `(?:^|;|,c|^[^;]*,|^[pP][aw]*[NR]?)(?:[awgxN']*,?)L(?!')`;

/** Whoever does or is V, is L. */
const LEFT_IS_TIED = either(
  `(?<![pP]a?)${WHOLE_L}(?:x*v[pP])?[xwa]*V`, // L also wrote; L is the head; L served as the head
  `L(?!')w?[,(]?[rx]*V`, // L, who wrote; the film L directed by
  `L(?!')(?:,|x+)[agwN][^;,]*?(?:,?r|(?<![pP]a?N),?)x*V`, // L, a painter born; L is a film that stars
  `${SUBJECT_L}[^;]*(?:c(?:[pP]N)?|t)x*V`, // L left, and founded; L went on to found
  `${SUBJECT_L}(?:,[^;]*,)?x+[^;r]*(?:,[xa]*|(?<=a[^v]*))V`, // L is a film by N, released
  `L,?r[^;]*(?:c|t)x*V`, // L, which was based in N and chaired
  `^x*V[^;]*,${LEAD_IN}L(?!')`, // Built in 1902, L
);

/** A list's earlier items, or a description that leads up to the name. */
const UP_TO_R = "(?:[awgxN',c]|,a[^,;]*,c|[pP]a?N(?=[,c]))*R(?!')";

const RIGHT_IS_TIED = {
  directly: either(`V(?:cv)?${UP_TO_R}`, `R(?:,a[^,;]*(?=,r))?,?r?${LEAD_IN}Lx*V`),
  byPreposition: either(
    `V(?:cx*v)?[^;rvtL]*P${UP_TO_R}`,
    `^P${LEAD_IN}R,?${LEAD_IN}Lx*V`, // In 1866 L married
    `R,?[pP]?r${LEAD_IN}Lx*V`, // R, where L studied
    `\\(V[^;]*?R`, // (born 1950)
  ),
};

/** "R's daughter L", "L, R's daughter" and "R, whose dean, L". */
const POSSESSIVE = either("(?:R'|R,g)[wx]*V[,x]*[aw]*L(?!')", "L[,x]+a?R'w*V");

/** "Corliss sold L to R" says that L was sold to R. */
const AS_OBJECT = either(`V${LEAD_IN}LP${LEAD_IN}R(?!')`);

/** For a relation with no word in the sentence: "L, a village near R", "L is a R film", "L (1901–R)". */
const SIDE_BY_SIDE = either(
  `L(?!')(?:[xaw(,c]|N(?=[w,c]))*(?:[pP](?:[awg]|N,?)*)*R(?!')`,
  "L[Nw,]*\\([^xv]*R",
);

const PLACE_OR_TIME = /^(?:in|on|at|within)$/;

/** Whether the sentence's grammar ties both arguments to the relation, in the roles that the fact gives them. */
export function isAttached({ sentence, subject, relation, object }: Omit<Fact, "distrust">): boolean {
  const words = taggedWords(sentence.span.text);
  const { head, isPassive } = parseRelation(relation);
  const { sense, lead } = meaningOf(relation);
  // In "was extracted from the bark of", the verb ties one argument as much as the noun does.
  const relationWords =
    head === "" ? [] : [head, wordsOf(relation).find((word) => !isFunctionWord(word)) ?? head];
  const heads = words.filter(({ text }) =>
    relationWords.some((word) => sharesRoot(stemOf(text), stemOf(word)) || word === `${text}ed`),
  );
  const others = words.map((word) => (heads.includes(word) ? { ...word, tag: "VERB" } : word));
  const subjects = referencesTo(subject, sentence, others);
  const objects = referencesTo(object, sentence, others);
  const last = wordsOf(relation.toLowerCase()).at(-1) ?? "";
  const hasPreposition =
    last !== head &&
    (isFunctionWord(last) ||
      !/^(?:NOUN|ADJ|ADV)$/.test(words.find(({ text }) => text === last)?.tag ?? "NOUN"));
  // After a noun the preposition hardly matters: "heiress to", "a graduate of".
  const followsNoun = heads.some(
    ({ tag, start }) =>
      tag === "NOUN" && /(?:,|\ban?|\bthe) (?:\w+ )?$/.test(sentence.span.text.slice(0, start)),
  );
  const exact = PLACE_OR_TIME.test(last) ? PLACE_OR_TIME : new RegExp(`^${last}$`);
  const preposition = hasPreposition
    ? followsNoun && !isPassive
      ? new RegExp(`${exact.source}|^(?:of|to)$`)
      : exact
    : undefined;

  const ties = (left: Range, right: Range, preposition: RegExp | undefined) =>
    heads.some((head) => {
      const letters = skeleton(words, { left, right, head, preposition });
      if (/^(?:of|at|for)$/.test(last) && POSSESSIVE.test(letters)) return true;
      if (/^(?:is|are|was|were) \w+ \w+$/.test(relation) && !isPassive && AS_OBJECT.test(letters))
        return true;
      return (
        LEFT_IS_TIED.test(letters) && RIGHT_IS_TIED[preposition ? "byPreposition" : "directly"].test(letters)
      );
    });

  const isUnspoken =
    heads.length === 0 && (head === "" || /^(?:locate|alias)$/.test(sense) || object.entity.kind === "date");
  return subjects.some((s) =>
    objects.some((o) => {
      if (contains(s, o) || contains(o, s)) return false;
      if (isUnspoken)
        return SIDE_BY_SIDE.test(skeleton(words, { left: s, right: o, head: undefined, preposition }));
      // The sentence may have the other voice than the fact.
      const turned = isPassive ? undefined : lead === "either" ? preposition : /^by$/;
      return (
        ties(s, o, preposition) || ((isPassive || !preposition || lead === "either") && ties(o, s, turned))
      );
    }),
  );
}
