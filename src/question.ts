import type { Span } from "./documents/types.js";
import type { FactText } from "./graph/types.js";

/** Raise this, and add a migration, when a stored question would no longer be read the same way. */
export const QUESTION_VERSION = 1;

export type StepType = "initial" | "bridge" | "intersection";

export interface Step {
  type: StepType;
  /** The question after this step. */
  question: string;
  /** False when this question has no single answer yet, as before an intersection. */
  standalone: boolean;
  /** The answer, or the entity that this step hides or narrows. */
  parent: string;
  /** What kind of thing the parent is, such as "film", if the model could say. */
  classNoun: string | null;
  /** The entity that this step newly names. */
  child: string;
  fact: FactText;
  evidence: Span;
  /** What the evidence leans on: the sentence or heading that names its "he" or "the film". */
  context: Span[];
  /** Other sentences that state the same fact. */
  alsoStatedIn: Span[];
}

export interface Question {
  version: typeof QUESTION_VERSION;
  id: string;
  hops: number;
  /** No hop can be skipped by elimination. */
  guessProof: boolean;
  /** False if it was made with no checks, so that nothing vouches for its hops or its answer. */
  checked: boolean;
  question: string;
  answer: string;
  answerAliases: string[];
  answerSpan: Omit<Span, "text">;
  steps: Step[];
  /** The SHA-256 of the text of each source that the steps cite. */
  sources: { source: string; sha256: string }[];
}
