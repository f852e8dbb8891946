export const REJECTION_REASONS = {
  "prompt-too-long": "the prompt did not fit the model's context",
  "reply-cut-short": "the reply ran past its token limit",
  "malformed-reply": "the reply did not have the form asked for",
  "not-in-text": "a fact's arguments are not two things in the text",
  "ill-formed": "not one well-formed question",
  "not-standalone": "leans on the text, as with “the passage” or a loose “he”",
  "wrong-question-word": "asks for another kind of thing than the answer",
  "name-missing": "does not name an entity that it must",
  "gives-away": "shows the answer or a hidden name",
  "clue-missing": "leaves out what a fact or an earlier step says",
  "roles-swapped": "turns a fact the other way round",
  unsupported: "says something that the evidence does not",
  "low-confidence": "the model was unsure of its wording",
  "reader-cannot-tell": "the reader found no answer to a step in its evidence",
  "reader-disagrees": "the reader found another answer to a step",
  "several-answers": "the reader found more than one answer to a step",
  guessable: "no rival is of the kind that the question asks for",
  duplicate: "nearly the same as an earlier question",
} as const;

export type RejectionReason = keyof typeof REJECTION_REASONS;

/** A candidate that failed a check. */
export interface Rejection {
  /** `extract` rejects a fact, and the others a question at that step. */
  stage: "extract" | "initial" | "bridge" | "intersection";
  reason: RejectionReason;
  /** What the model wrote. */
  candidate: string;
  /** The sentence that it wrote from. */
  sentence: string;
}
