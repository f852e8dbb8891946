import { sortBy } from "../../src/collections.js";
import { contentStems } from "../../src/documents/words.js";
import type { FactText } from "../../src/graph/types.js";
import { answerF1 } from "./answers.js";

/** "Marlow" passes for "Edith Marlow", and "Saltmere Lighthouse" does not for "Saltmere Harbour". */
const LEAST_ARGUMENT_F1 = 0.6;

const isSameThing = (a: string, b: string) => answerF1(a, b) >= LEAST_ARGUMENT_F1;

/** The facts link the same two things, whichever way round and by whatever relation. */
export function linksSameThings(a: FactText, b: FactText): boolean {
  return (
    (isSameThing(a.subject, b.subject) && isSameThing(a.object, b.object)) ||
    (isSameThing(a.subject, b.object) && isSameThing(a.object, b.subject))
  );
}

/** They also share a word of the relation, and give the things the same roles: "A founded B" is "B was founded by A". */
export function statesSameFact(a: FactText, b: FactText): boolean {
  const [first, second] = [inActiveVoice(a), inActiveVoice(b)];
  const [stems, others] = [contentStems(a.relation), contentStems(b.relation)];
  const sharesWord = stems.length + others.length === 0 || stems.some((stem) => others.includes(stem));
  return sharesWord && isSameThing(first.subject, second.subject) && isSameThing(first.object, second.object);
}

function inActiveVoice(fact: FactText): FactText {
  return / by$/.test(fact.relation) ? { ...fact, subject: fact.object, object: fact.subject } : fact;
}

/** The predictions that match a gold fact. Each gold fact is used once, so saying a thing twice earns nothing. */
export function matchedFacts<T extends FactText>(
  gold: FactText[],
  predicted: T[],
  matches: (a: FactText, b: FactText) => boolean,
): T[] {
  const unused = new Set(gold);
  return predicted.filter((fact) => {
    const [match] = sortBy(
      [...unused].filter((wanted) => matches(wanted, fact)),
      (wanted) => -answerF1(wanted.relation, fact.relation),
    );
    return match !== undefined && unused.delete(match);
  });
}
