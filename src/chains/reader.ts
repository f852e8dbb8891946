import { RunnableLambda } from "@langchain/core/runnables";
import type { Ask } from "../llm/ask.js";
import type { PromptVariant, ReadReply, ReadRequest } from "../prompts/types.js";

/** Answers a question from a text, without sight of the fact that it was made from. */
export function readerStage(ask: Ask, prompts: PromptVariant) {
  return RunnableLambda.from(async (request: ReadRequest, config): Promise<ReadReply> => {
    const { answers, doubt } = await ask(prompts.read(request), 0, config);
    return { answers: doubt > prompts.mostDoubt.reading ? [] : answers, doubt };
  }).withConfig({
    runName: "reader",
  });
}
