import { RunnableLambda } from "@langchain/core/runnables";
import type { Ask } from "../llm/ask.js";
import type { PromptVariant, ReadRequest } from "../prompts/types.js";

/** Answers a question from a text, without sight of the fact that it was made from. */
export function readerStage(ask: Ask, prompts: PromptVariant) {
  return RunnableLambda.from((request: ReadRequest, config) =>
    ask(prompts.read(request), 0, config),
  ).withConfig({
    runName: "reader",
  });
}
