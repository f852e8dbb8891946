import type { Sentence, Span } from "../documents/types.js";

/** `phrase` is a clause or a long description, and `vague` a noun that picks out nothing ("people"). */
export type EntityKind = "name" | "term" | "phrase" | "date" | "quantity" | "vague";

export interface Entity {
  id: string;
  name: string;
  kind: EntityKind;
  /** Other ways in which the documents refer to it. */
  aliases: string[];
  /** Something else in the documents has the same name, so the name alone does not pick it out. */
  hasNamesake: boolean;
}

/** A fact in plain words, as the model reads and writes it. */
export interface FactText {
  subject: string;
  relation: string;
  object: string;
  qualifier: string | null;
}

export interface Argument {
  entity: Entity;
  /** Where it is named: in the fact's sentence, or else in what that sentence refers back to. */
  mention: Span;
  /** The sentence names it alongside others ("A and B"), which the same clue would fit. */
  isListed: boolean;
}

export interface Fact {
  id: string;
  subject: Argument;
  relation: string;
  object: Argument;
  qualifier: string | null;
  sentence: Sentence;
  /** Minus the log probability of the line that the model wrote; 0 when the model reports none. */
  doubt: number;
  /** Why it may be false. Such a fact still counts against other chains' uniqueness. */
  distrust: string | null;
}

/** A fact read as a description of one of its arguments, the parent, by the other, the child. */
export interface Clue {
  fact: string;
  parent: string;
  child: string;
  /** The relation's sense and the parent's role in it. Clues with one key and child fit the same things. */
  key: string;
}

/** A tree of clues rooted at the answer, in preorder. Entities and facts appear by id. */
export interface Chain {
  answer: string;
  clues: Clue[];
}

export function factText({ subject, relation, object, qualifier }: Fact): FactText {
  return { subject: subject.entity.name, relation, object: object.entity.name, qualifier };
}
