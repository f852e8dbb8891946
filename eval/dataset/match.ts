import { sortBy } from "../../src/collections.js";
import { coverage, type Edge, type LocalGraph, likenessTo, SAME_NAME } from "./local-graph.js";

/** N0 to N2, as the fact that Q1 asks about and the fact that makes Q2 of it. */
export interface Match {
  type: "bridge" | "intersection";
  first: Edge;
  second: Edge;
}

interface Wanted {
  question: string;
  answer: string;
  /** What the model took the question for, and the answer to its first part. They count for a match, and rule out none. */
  type: Match["type"] | undefined;
  firstAnswer: string | undefined;
}

/** The pair of facts, from different sentences, that best leads from what the question names to its answer. */
export function bestMatch(
  local: LocalGraph,
  { question, answer, type, firstAnswer }: Wanted,
): Match | undefined {
  const named = ({ child }: Edge) => coverage(child.name, question);
  const matches = local
    .edgesFrom(answer)
    .filter(({ parent }) => likenessTo(answer, parent) === 1 || coverage(parent.name, question) < 1)
    .flatMap((first): Match[] => {
      const joins = (second: Edge) =>
        second.fact.sentence !== first.fact.sentence &&
        named(second) > SAME_NAME &&
        [first.parent, first.child].every(({ name }) => likenessTo(name, second.child) < SAME_NAME);
      const isNamed = named(first) > SAME_NAME;
      return [
        ...local
          .edgesFrom(first.child.name)
          .filter(joins)
          .map((second) => ({ type: "bridge" as const, first, second })),
        ...(isNamed ? local.edgesFrom(answer) : [])
          .filter(joins)
          .map((second) => ({ type: "intersection" as const, first, second })),
      ];
    });
  const merit = ({ first, second, ...match }: Match) =>
    2 * likenessTo(answer, first.parent) +
    named(second) +
    (match.type === "bridge"
      ? 1 - named(first) + likenessTo(firstAnswer ?? "", first.child) / 2
      : named(first)) +
    coverage(first.fact.relation, question) +
    coverage(second.fact.relation, question) +
    Number(match.type === type) / 2 -
    (first.fact.doubt + second.fact.doubt) / 5 +
    Number(first.fact.sentence.passage !== second.fact.sentence.passage);
  return sortBy(matches, (match) => -merit(match))[0];
}
