import { RunnableLambda } from "@langchain/core/runnables";
import type { ExtractedFact } from "../graph/context-graph.js";
import { possessedRoles } from "../graph/names.js";
import type { Ask, Prompt } from "../llm/ask.js";
import { ReplyError } from "../llm/reply-error.js";
import type { FactsReply, FactsRequest, PromptVariant } from "../prompts/types.js";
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

    async function factsOf(sentence: string, promptFor: (request: FactsRequest) => Prompt<FactsReply>) {
      const reject = (reason: Rejection["reason"], candidate: string) =>
        output.rejections.push({ stage: "extract", reason, candidate, sentence });
      try {
        const { facts, malformed } = await ask(promptFor({ title, earlier, sentence }), 0, config);
        for (const line of malformed) reject("malformed-reply", line);
        return facts;
      } catch (error) {
        if (!(error instanceof ReplyError)) throw error;
        if (error.fault === "prompt-too-long" && earlier.length > 0) {
          // The oldest sentence is the least likely to hold an antecedent.
          earlier = earlier.slice(1);
          return factsOf(sentence, promptFor);
        }
        reject(error.fault, error.reply);
        return [];
      }
    }

    const { finishFact } = prompts;
    for (const [index, sentence] of sentences.entries()) {
      const facts = await factsOf(sentence, prompts.facts);
      // Asides such as "his daughter Clara Voss" link much of a text together, and a small model skips them.
      const asides = [];
      for (const { subject, role } of possessedRoles(sentence)) {
        if (!finishFact || facts.some(({ relation }) => relation.includes(role))) continue;
        const start = { subject, relation: `is the ${role} of` };
        asides.push(...(await factsOf(sentence, (request) => finishFact(request, start))));
      }
      earlier.push({ sentence, facts });
      for (const fact of [...facts, ...asides]) output.facts.push({ ...fact, sentence: index });
      onSentence?.();
    }
    return output;
  }).withConfig({ runName: "extract" });
}
