import { RunnableLambda } from "@langchain/core/runnables";
import type { ExtractedFact } from "../graph/context-graph.js";
import type { Ask } from "../llm/ask.js";
import { ReplyError } from "../llm/reply-error.js";
import type { FactsRequest, PromptVariant } from "../prompts/types.js";
import type { Rejection } from "../rejection.js";

export interface ExtractInput {
  title?: string;
  /** One paragraph or so. Each sentence is read in the light of those before it. */
  sentences: string[];
  /** Called after each sentence. */
  onSentence?: () => void;
}

export interface ExtractOutput {
  facts: ExtractedFact[];
  rejections: Rejection[];
}

export function extractStage(ask: Ask, prompts: PromptVariant) {
  return RunnableLambda.from(async ({ title = "", sentences, onSentence }: ExtractInput, config) => {
    const output: ExtractOutput = { facts: [], rejections: [] };
    let earlier: FactsRequest["earlier"] = [];

    async function factsOf(sentence: string) {
      const reject = (reason: Rejection["reason"], candidate: string) =>
        output.rejections.push({ stage: "extract", reason, candidate, sentence });
      try {
        const { facts, malformed } = await ask(prompts.facts({ title, earlier, sentence }), 0, config);
        for (const line of malformed) reject("malformed-reply", line);
        return facts;
      } catch (error) {
        if (!(error instanceof ReplyError)) throw error;
        if (error.fault === "prompt-too-long" && earlier.length > 0) {
          // The oldest sentence is the least likely to hold an antecedent.
          earlier = earlier.slice(1);
          return factsOf(sentence);
        }
        reject(error.fault, error.reply);
        return [];
      }
    }

    for (const [index, sentence] of sentences.entries()) {
      const facts = await factsOf(sentence);
      earlier.push({ sentence, facts });
      for (const fact of facts) output.facts.push({ ...fact, sentence: index });
      onSentence?.();
    }
    return output;
  }).withConfig({ runName: "extract" });
}
