import { RunnableLambda } from "@langchain/core/runnables";
import type { Ask } from "../llm/ask.js";
import type { ClueRequest, Doubted, PromptVariant } from "../prompts/types.js";

export interface InitialInput extends ClueRequest {
  /** 0, the default, takes the likeliest wording, and 1 keeps close to the fact's. Each later attempt draws another. */
  attempt?: number;
}

export type Draft = Doubted<{ question: string }>;

/** QG_Initial: a one-hop question whose answer is the parent. */
export function initialStage(ask: Ask, prompts: PromptVariant) {
  return RunnableLambda.from(async ({ attempt = 0, ...request }: InitialInput, config): Promise<Draft> => {
    const { text, doubt } = await ask(
      prompts.initial({ ...request, literal: attempt === 1 }),
      attempt === 1 ? 0 : attempt,
      config,
    );
    return { question: text, doubt };
  }).withConfig({ runName: "initial" });
}
