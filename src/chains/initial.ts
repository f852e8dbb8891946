import { RunnableLambda } from "@langchain/core/runnables";
import type { Ask } from "../llm/ask.js";
import type { ClueRequest, Doubted, PromptVariant } from "../prompts/types.js";

export interface InitialInput extends ClueRequest {
  /** 0, the default, takes the likeliest wording. Each later attempt draws another, closer to the fact's. */
  attempt?: number;
}

export type Draft = Doubted<{ question: string }>;

/** QG_Initial: a one-hop question whose answer is the parent. */
export function initialStage(ask: Ask, prompts: PromptVariant) {
  return RunnableLambda.from(async ({ attempt = 0, ...request }: InitialInput, config): Promise<Draft> => {
    const { text, doubt } = await ask(prompts.initial({ ...request, literal: attempt > 0 }), attempt, config);
    return { question: text, doubt };
  }).withConfig({ runName: "initial" });
}
