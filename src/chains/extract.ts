import { RunnableLambda } from "@langchain/core/runnables";
import { type Aside, asidesIn } from "../graph/asides.js";
import type { ExtractedFact } from "../graph/context-graph.js";
import { parseRelation } from "../graph/relations.js";
import type { FactText } from "../graph/types.js";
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

/** About the doubt of a typical line from the model, so that an aside is neither preferred nor shunned. */
const ASIDE_DOUBT = 1;

function isAmong(aside: Aside, facts: FactText[]): boolean {
  const { head } = parseRelation(aside.relation);
  return facts.some(
    ({ subject, relation, object }) =>
      relation.includes(head) && `${subject} ${object}`.includes(aside.subject),
  );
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
      const asides = [];
      for (const { object, ...start } of asidesIn(sentence).filter((aside) => !isAmong(aside, facts))) {
        if (object) asides.push({ ...start, object, qualifier: null, doubt: ASIDE_DOUBT });
        else if (finishFact)
          asides.push(...(await factsOf(sentence, (request) => finishFact(request, start))));
      }
      earlier.push({ sentence, facts });
      for (const fact of [...facts, ...asides]) output.facts.push({ ...fact, sentence: index });
      onSentence?.();
    }
    return output;
  }).withConfig({ runName: "extract" });
}
