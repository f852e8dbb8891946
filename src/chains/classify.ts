import { RunnableLambda } from "@langchain/core/runnables";
import type { Ask } from "../llm/ask.js";
import { unlessFaulty } from "../llm/reply-error.js";
import type { ClassifyRequest, PromptVariant } from "../prompts/types.js";

/** Says what kind of thing a name stands for, so that a question need not guess. Nothing, if the model cannot say. */
export function classifyStage(ask: Ask, prompts: PromptVariant) {
  return RunnableLambda.from(async (request: ClassifyRequest, config): Promise<{ classNoun?: string }> => {
    const reply = await unlessFaulty(ask(prompts.classify(request), 0, config));
    return { classNoun: reply?.text.replace(/^\p{Lu}\p{Ll}+$/u, (noun) => noun.toLowerCase()) };
  }).withConfig({ runName: "classify" });
}
