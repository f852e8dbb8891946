import { type Runnable, type RunnableConfig, RunnableLambda } from "@langchain/core/runnables";
import type { FactText } from "../graph/types.js";
import { ReplyError } from "../llm/reply-error.js";
import type { ClassifyRequest, PromptVariant, ReadReply, ReadRequest } from "../prompts/types.js";
import type { StepType } from "../question.js";
import type { Rejection, RejectionReason } from "../rejection.js";
import type { Candidate } from "./checks/candidate.js";
import { readingFault } from "./checks/reading.js";
import type { Draft, InitialInput } from "./initial.js";
import type { Named } from "./names-in-question.js";
import type { RewriteInput } from "./rewrite.js";
import { tidied } from "./tidy.js";
import type { Verdict } from "./verify.js";

/** One step of a chain, in words. */
export interface PlannedStep {
  type: StepType;
  fact: FactText;
  sentence: string;
  parent: Named;
  child: Named;
  /** Text that says what the parent is. */
  introduction: string;
  /** What the reader is shown: the sentence, among others like it. */
  excerpt: string;
  /** The sentence's grammar does not show the fact, so the reader must be sure of it. */
  isProvisional: boolean;
  /** The child's name takes no article. */
  isBare: boolean;
}

export interface Ladder {
  /** The question after each step. It stops short if a step could not be worded. */
  questions: string[];
  /** What kind of thing each step's parent is. */
  classNouns: (string | null)[];
  rejections: Rejection[];
  /** Set if it stopped because the reader objected, which it would in any chain with that step. */
  isRefuted?: true;
}

interface StepStages {
  classify: Runnable<ClassifyRequest, { classNoun?: string }>;
  initial: Runnable<InitialInput, Draft>;
  rewrite: Runnable<RewriteInput, Draft>;
  verify: Runnable<Candidate, Verdict>;
  reader: Runnable<ReadRequest, ReadReply>;
}

/** Wordings tried for one step. After that, another chain is the better bet. */
const ATTEMPTS = 3;

/**
 * The paper's Algorithm 1, with checks: words a chain one step at a time, and stops at a step that fails.
 * Without `mostDoubt`, the reader is not asked.
 */
export function ladderStage(
  { classify, initial, rewrite, verify, reader }: StepStages,
  mostDoubt: PromptVariant["mostDoubt"] | undefined,
) {
  async function wordStep(step: PlannedStep, chain: PlannedStep[], ladder: Ladder, config: RunnableConfig) {
    const { type, fact, sentence, parent } = step;
    const steps = chain.slice(0, chain.indexOf(step) + 1);
    const previous = ladder.questions.at(-1) ?? "";
    const hidden = steps.filter(({ type }) => type !== "intersection").map(({ parent }) => parent);
    const named = steps
      .map(({ child }) => child)
      .filter((child) => !hidden.some(({ name }) => name === child.name));
    const earlierSentences = steps.slice(0, -1).map((earlier) => earlier.sentence);
    const { classNoun } = await classify.invoke({ text: step.introduction, name: parent.name }, config);
    ladder.classNouns.push(classNoun ?? null);
    const clue = { sentence, fact, parent: parent.name, classNoun };
    const reject = (reason: RejectionReason, candidate: string) =>
      ladder.rejections.push({ stage: type, reason, candidate, sentence });

    /** The reader is asked this step alone: a small one that fails a whole chain has shown nothing. */
    async function readersObjection(draft: string) {
      if (!mostDoubt) return undefined;
      const question = type === "initial" ? draft : (await initial.invoke(clue, config)).question;
      const { answers, doubt } = await reader.invoke({ text: step.excerpt, question }, config);
      const isAlone = chain.every((other) => other === step || other.parent.name !== parent.name);
      const isUnconfirmed = step.isProvisional && (doubt > mostDoubt.confirmation || !isAlone);
      return readingFault(isUnconfirmed ? [] : answers, parent, isAlone);
    }

    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      try {
        const draft = await (type === "initial"
          ? initial.invoke({ ...clue, attempt }, config)
          : rewrite.invoke(
              { ...clue, attempt, type, question: previous, aliases: parent.aliases, earlierSentences },
              config,
            ));
        const question = tidied(draft.question, step.isBare ? step.child.name : undefined);
        const verdict = await verify.invoke(
          { ...step, question, doubt: draft.doubt, classNoun, previous, hidden, named },
          config,
        );
        if (!verdict.passed) {
          reject(verdict.reason, question);
          continue;
        }
        const objection = await readersObjection(question);
        if (!objection) return question;
        ladder.isRefuted = true;
        reject(objection, question);
        return undefined;
      } catch (error) {
        if (!(error instanceof ReplyError)) throw error;
        reject(error.fault, error.reply);
      }
    }
    return undefined;
  }

  return RunnableLambda.from(async (steps: PlannedStep[], config) => {
    const ladder: Ladder = { questions: [], classNouns: [], rejections: [] };
    for (const step of steps) {
      const question = await wordStep(step, steps, ladder, config);
      if (question === undefined) break;
      ladder.questions.push(question);
    }
    return ladder;
  }).withConfig({ runName: "ladder" });
}
