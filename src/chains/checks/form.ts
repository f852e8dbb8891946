import { wordsOf } from "../../documents/words.js";
import { findNamed, type Named, withoutNames } from "../names-in-question.js";
import type { Candidate } from "./candidate.js";

const LONGEST_QUESTION_WORDS = 70;

const QUESTION_WORD = /\b(?:who|whom|whose|what|which|when|where|how|why)\b/i;

const POINTS_AT_TEXT =
  /\b(?:th(?:e|is|at) (?:passage|text|paragraph|sentence|context|excerpt|figure|table|diagram|chapter|section|article|fact)\b(?! (?:that|which|by|of|\w+ed))|according to|mentioned|above|below|this|these|those|here|the (?:following|former|latter|same)|we|our|you|your|my)\b/i;

const LOOSE_PRONOUN = /\b(?:he|she|it|they|him|them|(?:on|in|at|of) (?:its|their))\b/i;

export function isIllFormed({ question, named }: Candidate): boolean {
  const bare = withoutNames(question, named);
  return (
    !/^[^?？{}|]+[?？]$/.test(bare) ||
    !QUESTION_WORD.test(bare) ||
    /^(?:is|are|was|were|did|does|do|has|have|can) /i.test(bare) ||
    /\b(\p{L}+) \1\b/iu.test(bare) ||
    /\b(?:the|an?) ?\?$/.test(bare) ||
    named.some((entity) => findNamed(question, entity).length > 1 && !hasTwin(entity, named)) ||
    wordsOf(question).length > LONGEST_QUESTION_WORDS
  );
}

/** "Ferrow" stands twice in a question that also names Ferrow College. */
const hasTwin = (entity: Named, named: Named[]) =>
  named.some((other) => other !== entity && findNamed(other.name, entity).length > 0);

export function leansOnText({ question, named }: Candidate): boolean {
  const bare = withoutNames(question, named);
  // A possessive may refer to a name before it: "Where did Ruth Calloway begin her career?"
  const loosePossessive = /^(?:\S+ ){0,3}(?:his|her|its|their)\b/i.test(
    bare.replace(/(?:_|\bthe |^Who ).*/, ""),
  );
  return POINTS_AT_TEXT.test(bare) || LOOSE_PRONOUN.test(bare) || loosePossessive;
}

export function asksForAnotherKind({ question, hidden: [answer], named }: Candidate): boolean {
  const bare = withoutNames(question, named);
  const asks = bare.slice(bare.search(QUESTION_WORD));
  const asksForTime = /^(?:when|(?:what|which) (?:year|date|day|month|century|decade|time)\b)/i.test(asks);
  if (answer?.kind === "date") return /^(?:who|where|how)/i.test(asks);
  if (answer?.kind === "quantity") return /^(?:who|where)/i.test(asks);
  return (asksForTime && answer?.kind === "name") || /^how (?:many|much|long|old)\b/i.test(asks);
}
