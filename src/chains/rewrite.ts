import { RunnableLambda } from "@langchain/core/runnables";
import type { Ask } from "../llm/ask.js";
import type { PromptVariant, RewriteRequest } from "../prompts/types.js";
import type { Draft, InitialInput } from "./initial.js";
import { slotFor, splice } from "./splice.js";

export interface RewriteInput extends RewriteRequest, InitialInput {
  /** Other names by which the question may call the parent. */
  aliases?: string[];
  /** The sentences behind the question so far. */
  earlierSentences?: string[];
}

/** QG_Rewrite: makes a question one hop longer, by a bridge or an intersection. */
export function rewriteStage(ask: Ask, prompts: PromptVariant) {
  return RunnableLambda.from(async (input: RewriteInput, config): Promise<Draft> => {
    const { attempt = 0, aliases = [], earlierSentences = [], type, question, ...clue } = input;
    // Two descriptions are tried, a free one and a literal one. After that the model rewrites the whole question.
    const canSplice = prompts.rewriting === "splice" && type === "bridge" && attempt < 2;
    const slot = canSplice && slotFor(question, { name: clue.parent, aliases }, earlierSentences);
    if (slot) {
      // The description does not depend on the question, so every chain through this fact shares it.
      const { text, doubt } = await ask(prompts.describe({ ...clue, literal: attempt === 1 }), 0, config);
      return { question: splice(question, slot, text), doubt };
    }
    const { text, doubt } = await ask(prompts.rewrite({ ...clue, type, question }), attempt, config);
    return { question: text, doubt };
  }).withConfig({ runName: "rewrite" });
}
