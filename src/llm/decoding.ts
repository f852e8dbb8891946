import {
  type EvaluationPriority,
  type LlamaContextSequence,
  type LlamaGrammar,
  LlamaGrammarEvaluationState,
  type Token,
} from "node-llama-cpp";
import { present, sumBy } from "../collections.js";
import { seededFraction } from "../hash.js";

export interface DecodeRequest {
  prompt: Token[];
  maxTokens: number;
  temperature: number;
  seed: number;
  /** The reply ends once it has one of these in it. */
  stop: string[];
  /** The reply does not begin with this token, however likely it is. */
  notFirst?: Token | undefined;
  grammar?: LlamaGrammar | undefined;
  signal?: AbortSignal | undefined;
}

export interface Decoded {
  tokens: Token[];
  /** One for each token and one for the end of the reply. Empty under a grammar. */
  logProbabilities: number[];
  cutShort: boolean;
  /** Prompt tokens that the sequence already held. */
  reusedTokens: number;
}

/**
 * llama.cpp sorts the whole vocabulary to report a confidence, which takes about as long as decoding
 * the token. Probabilities among the likeliest few are nearly the same, and cost next to nothing.
 */
const CANDIDATES = 16;

/** Decodes one reply, a token for each `next()`. The sequence must hold a proper prefix of the prompt. */
export async function* decode(
  sequence: LlamaContextSequence,
  evaluationPriority: number,
  { prompt, maxTokens, temperature, seed, stop, notFirst, grammar }: DecodeRequest,
): AsyncGenerator<void, Decoded> {
  const { model, nextTokenIndex: reusedTokens } = sequence;
  const reply: Decoded = { tokens: [], logProbabilities: [], cutShort: false, reusedTokens };
  const priority = { evaluationPriority: evaluationPriority as EvaluationPriority };

  // The prompt gets a round of its own, which asks for no logits. Otherwise a long prompt finishes after the
  // sequences behind it, llama.cpp swaps their logits into place on first use, and node-llama-cpp's samplers,
  // which run in parallel, race over that swap: one sequence then continues with another's words.
  if (reusedTokens < prompt.length - 1) {
    await sequence.evaluateWithoutGeneratingNewTokens(prompt.slice(reusedTokens, -1), priority);
    yield;
  }

  // A grammar follows llama.cpp's own choice, so under one the choice stays with llama.cpp.
  const sampling = grammar
    ? { temperature, grammarEvaluationState: new LlamaGrammarEvaluationState({ model, grammar }) }
    : { temperature: 1, topK: CANDIDATES, topP: 1 };
  const steps = sequence.evaluateWithMetadata(
    prompt.slice(-1),
    { probabilities: !grammar as true },
    { ...sampling, seed, ...priority, yieldEogToken: true },
  );

  try {
    while (reply.tokens.length < maxTokens) {
      const step = present((await steps.next(reply.tokens.at(-1))).value ?? undefined, "the next token");
      let { token } = step;
      if (!grammar) {
        const allowed = [...step.probabilities].filter(
          ([next]) => reply.tokens.length > 0 || next !== notFirst,
        );
        token = choose(allowed, temperature, seededFraction(seed, reply.tokens.length));
        reply.logProbabilities.push(Math.log(step.probabilities.get(token) ?? 0));
      }
      if (model.isEogToken(token)) return reply;
      reply.tokens.push(token);
      if (stop.some((text) => model.detokenize(reply.tokens).includes(text))) return reply;
      yield;
    }
    return { ...reply, cutShort: true };
  } finally {
    await steps.return();
  }
}

/** `candidates` come likeliest first. */
function choose(candidates: [Token, number][], temperature: number, draw: number): Token {
  const likeliest = candidates[0]?.[0];
  if (temperature > 0) {
    const weights = candidates.map(([token, p]) => ({ token, weight: p ** (1 / temperature) }));
    let remaining = draw * sumBy(weights, ({ weight }) => weight);
    for (const { token, weight } of weights) {
      remaining -= weight;
      if (remaining < 0) return token;
    }
  }
  return present(likeliest, "a candidate token");
}
