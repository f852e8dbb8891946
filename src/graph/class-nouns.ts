import { unique } from "../collections.js";
import { contains, findPhrase } from "../documents/phrases.js";
import { isCapitalised, type TaggedWord, taggedWords } from "../documents/words.js";
import type { ContextGraph } from "./context-graph.js";
import { meaningOf } from "./relations.js";
import type { Entity, Fact } from "./types.js";

/** What the documents call an entity. The first is the best to describe it by. */
export interface Classes {
  nouns: string[];
  isPerson: boolean;
}

const SENTENCES_SEARCHED = 6;

/** Senses whose first role only a person has. */
const PERSONAL = /^(?:birth|spouse|sibling|study|live|be die|die)\b/;

export function classesOf(entity: Entity, graph: ContextGraph): Classes {
  const facts = graph
    .factsAbout(entity)
    .filter(({ distrust }) => distrust === null)
    .slice(0, SENTENCES_SEARCHED);
  const sentences = unique(
    [graph.corpus.sentencesWith(entity.name)[0] ?? [], facts.map(({ sentence }) => sentence)].flat(),
  );
  const nouns = [
    ...sentences.flatMap(({ span }) => nounsBeside(entity.name, span.text)),
    ...facts.flatMap((fact) => nounStandingFor(entity, fact)),
  ];
  return {
    nouns: unique(nouns),
    isPerson: entity.kind === "name" && facts.some((fact) => showsPerson(entity, fact)),
  };
}

const isNoun = (word: TaggedWord | undefined): word is TaggedWord =>
  word?.tag === "NOUN" && !isCapitalised(word.text);

/** The noun that ends the run of nouns and their modifiers at the start of `words`. */
function headNoun(words: TaggedWord[]): string[] {
  const end = words.findIndex(({ tag, text }) => !/^(?:NOUN|ADJ|PROPN|NUM)$/.test(tag) && text !== "-");
  const head = words[(end < 0 ? words.length : end) - 1];
  // "A native of Kent" and "a brewer's widow" mean nothing without their complement.
  return isNoun(head) && !/^(?:of|to|['’]s)$/.test(words[end]?.text ?? "") ? [head.text] : [];
}

/** "the painter Tomas Reyne", "Tomas Reyne, a painter" and "Tomas Reyne is a painter". */
function nounsBeside(name: string, sentence: string): string[] {
  const words = taggedWords(sentence);
  return findPhrase(sentence, name).flatMap(({ start, end }) => {
    const before = words.findLast((word) => word.end <= start && word.text !== ",");
    const follows = /\b(?:the (?:\p{L}+ ){1,2}|an? (?:\p{L}+ ){1,2}|an? (?:\p{L}+ )?\p{L}+, )$/iu.test(
      sentence.slice(0, start),
    );
    if (follows && isNoun(before)) return [before.text];
    const link = sentence.slice(end).match(/^["”]?(?: \([^)]*\))?(?:,| is| was) an? /)?.[0];
    const isOwnPhrase = !/\b(?:of|in|at|from) $/.test(sentence.slice(0, start)) || !link?.includes(",");
    return link && isOwnPhrase ? headNoun(words.filter((word) => word.start >= end + link.length)) : [];
  });
}

/** "The company is based in Thornwick." */
function nounStandingFor(entity: Entity, { subject, sentence: { span } }: Fact): string[] {
  if (
    subject.entity !== entity ||
    contains(span, subject.mention) ||
    !/^(?:The|This|That) \p{Ll}/u.test(span.text)
  )
    return [];
  const noun = taggedWords(span.text)[1];
  return isNoun(noun) ? [noun.text] : [];
}

function showsPerson(entity: Entity, { subject, relation, sentence: { span } }: Fact): boolean {
  const { sense, lead } = meaningOf(relation);
  const isSubject = subject.entity === entity;
  if (PERSONAL.test(sense) && (lead === "either" || isSubject === (lead === "subject"))) return true;
  if (isSubject && /\b(?:his|her)\b/.test(relation)) return true;
  return isSubject && !contains(span, subject.mention) && /^(?:He|She) /.test(span.text);
}
