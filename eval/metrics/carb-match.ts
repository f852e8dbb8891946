import { sumBy } from "../../src/collections.js";
import { sharedWordCount } from "./ngrams.js";
import { ratio } from "./ratios.js";
import { wordsOf } from "./tokens.js";

export interface Tuple {
  relation: string;
  args: string[];
}

export interface TupleMatch {
  precision: number;
  recall: number;
}

const NO_MATCH: TupleMatch = { precision: 0, recall: 0 };
const FORMS_OF_BE = new Set(["be", "am", "is", "are", "was", "were", "been", "being"]);

/** CaRB finds these anywhere in the relation, even inside another word. */
const REPORTING_VERB = /said|says|told|added|adds/;

/** CaRB's default ("binary lenient") match: the words that two tuples share, slot by slot. Case counts. */
export function matchTuples(gold: Tuple, predicted: Tuple): TupleMatch {
  const goldSlots = slotsOf(gold);
  const predictedSlots = slotsOf(predicted);
  const straight = matchSlots(goldSlots, predictedSlots);
  if (!REPORTING_VERB.test(gold.relation)) return straight;
  // The speaker and what was said may come in either order.
  const swapped = matchSlots(goldSlots, { ...predictedSlots, args: predictedSlots.args.toReversed() });
  return (swapped.precision - straight.precision || swapped.recall - straight.recall) > 0
    ? swapped
    : straight;
}

interface Slots {
  relation: string[];
  args: string[][];
}

/** All the arguments after the first share one slot. */
function slotsOf({ relation, args }: Tuple): Slots {
  const words = args.map(wordsOf);
  return {
    relation: wordsOf(relation),
    args: words.length > 2 ? [...words.slice(0, 1), words.slice(1).flat()] : words,
  };
}

function matchSlots(gold: Slots, predicted: Slots): TupleMatch {
  const inRelation = sharedRelationWords(gold.relation, predicted.relation);
  if (inRelation === 0 || predicted.args.length < gold.args.length) return NO_MATCH;
  const inArgs = gold.args.map((words, slot) => sharedWordCount(words, predicted.args[slot] ?? []));
  const shared = inRelation + sumBy(inArgs, (count) => count);
  // An argument that the gold tuple has no slot for costs nothing.
  const lengthOf = ({ relation, args }: Slots) =>
    relation.length + args.slice(0, gold.args.length).flat().length;
  return { precision: ratio(shared, lengthOf(predicted)), recall: ratio(shared, lengthOf(gold)) };
}

/** A "be" that is left over stands for any form of the verb, even one that has been matched already. */
function sharedRelationWords(gold: string[], predicted: string[]): number {
  const timesBe = (words: string[]) => words.filter((word) => word === "be").length;
  const isBeCredited = timesBe(predicted) > timesBe(gold) && gold.some((word) => FORMS_OF_BE.has(word));
  return sharedWordCount(gold, predicted) + (isBeCredited ? 1 : 0);
}
