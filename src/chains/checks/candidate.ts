import type { FactText } from "../../graph/types.js";
import type { StepType } from "../../question.js";
import type { Named } from "../names-in-question.js";

/** A question after one step, with all that the checks need to judge it. */
export interface Candidate {
  type: StepType;
  question: string;
  doubt: number;
  /** The question before this step; empty before the first. */
  previous: string;
  fact: FactText;
  sentence: string;
  parent: Named;
  /** What kind of thing the parent is. */
  classNoun?: string | undefined;
  child: Named;
  /** The answer first, then each entity that the question describes instead of naming. */
  hidden: Named[];
  /** The entities that the question must name, the child among them. */
  named: Named[];
}
