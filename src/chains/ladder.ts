import { type Runnable, type RunnableConfig, RunnableLambda } from "@langchain/core/runnables";
import type { Classes } from "../graph/class-nouns.js";
import type { FactText } from "../graph/types.js";
import { ReplyError } from "../llm/reply-error.js";
import type { StepType } from "../question.js";
import type { Rejection } from "../rejection.js";
import type { Candidate } from "./checks/candidate.js";
import type { Draft, InitialInput } from "./initial.js";
import type { Named } from "./names-in-question.js";
import type { RewriteInput } from "./rewrite.js";
import type { Verdict } from "./verify.js";

/** One step of a chain, in words. */
export interface PlannedStep {
  type: StepType;
  fact: FactText;
  sentence: string;
  parent: Named;
  /** What the documents call the parent. */
  classes: Classes;
  child: Named;
}

export interface Ladder {
  /** The question after each step. It stops short if a step could not be worded. */
  questions: string[];
  rejections: Rejection[];
}

interface StepStages {
  initial: Runnable<InitialInput, Draft>;
  rewrite: Runnable<RewriteInput, Draft>;
  verify: Runnable<Candidate, Verdict>;
}

/** Wordings tried for one step. After that, another chain is the better bet. */
const ATTEMPTS = 3;

/** The paper's Algorithm 1, with checks: words a chain one step at a time, and stops at a step that fails. */
export function ladderStage({ initial, rewrite, verify }: StepStages) {
  async function wordLastStep(
    steps: PlannedStep[],
    step: PlannedStep,
    ladder: Ladder,
    config: RunnableConfig,
  ) {
    const { type, fact, sentence, parent, classes } = step;
    const previous = ladder.questions.at(-1) ?? "";
    const hidden = steps.filter(({ type }) => type !== "intersection").map(({ parent }) => parent);
    const named = steps
      .map(({ child }) => child)
      .filter((child) => !hidden.some(({ name }) => name === child.name));
    const earlierSentences = steps.slice(0, -1).map((earlier) => earlier.sentence);

    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const request = { sentence, fact, parent: parent.name, classes, attempt };
      try {
        const draft = await (type === "initial"
          ? initial.invoke(request, config)
          : rewrite.invoke(
              { ...request, type, question: previous, aliases: parent.aliases, earlierSentences },
              config,
            ));
        const verdict = await verify.invoke({ ...step, ...draft, previous, hidden, named }, config);
        if (verdict.passed) return draft.question;
        ladder.rejections.push({ stage: type, reason: verdict.reason, candidate: draft.question, sentence });
      } catch (error) {
        if (!(error instanceof ReplyError)) throw error;
        ladder.rejections.push({ stage: type, reason: error.fault, candidate: error.reply, sentence });
      }
    }
    return undefined;
  }

  return RunnableLambda.from(async (steps: PlannedStep[], config) => {
    const ladder: Ladder = { questions: [], rejections: [] };
    for (const [index, step] of steps.entries()) {
      const question = await wordLastStep(steps.slice(0, index + 1), step, ladder, config);
      if (question === undefined) break;
      ladder.questions.push(question);
    }
    return ladder;
  }).withConfig({ runName: "ladder" });
}
