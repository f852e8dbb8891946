import { RunnableLambda } from "@langchain/core/runnables";
import type { PromptVariant } from "../prompts/types.js";
import type { RejectionReason } from "../rejection.js";
import type { Candidate } from "./checks/candidate.js";
import { asksForAnotherKind, isIllFormed, leansOnText } from "./checks/form.js";
import { dropsClue, isUnsupported, swapsRoles } from "./checks/meaning.js";
import { givesAway, lacksName } from "./checks/names.js";

export type Verdict = { passed: true } | { passed: false; reason: RejectionReason };

/** The checks in code, run after every step. */
export function verifyStage({ mostDoubt }: Pick<PromptVariant, "mostDoubt">, checked = true) {
  const checks: [RejectionReason, (candidate: Candidate) => boolean][] = [
    ["ill-formed", isIllFormed],
    ["gives-away", givesAway],
    ["name-missing", lacksName],
    ["not-standalone", leansOnText],
    ["wrong-question-word", asksForAnotherKind],
    ["clue-missing", dropsClue],
    ["roles-swapped", swapsRoles],
    ["unsupported", isUnsupported],
    ["low-confidence", ({ doubt }) => doubt > mostDoubt.step],
  ];
  return RunnableLambda.from((candidate: Candidate): Verdict => {
    const [reason] = checks.find(([, fails]) => checked && fails(candidate)) ?? [];
    return reason ? { passed: false, reason } : { passed: true };
  }).withConfig({ runName: "verify" });
}
