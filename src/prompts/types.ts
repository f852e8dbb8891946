import type { FactText } from "../graph/types.js";
import type { Prompt } from "../llm/ask.js";
import type { Layout } from "../llm/message-tokens.js";

/** `doubt` is minus the log probability of what the model wrote, or 0 if it reports none. */
export type Doubted<T> = T & { doubt: number };

export interface FactsRequest {
  title: string;
  /** The passage so far, with the facts that each sentence gave. */
  earlier: { sentence: string; facts: FactText[] }[];
  sentence: string;
}

export interface FactsReply {
  facts: Doubted<FactText>[];
  /** Parts of the reply that were not facts. */
  malformed: string[];
}

export interface ClueRequest {
  sentence: string;
  fact: FactText;
  /** The argument of the fact to ask for, hide or narrow. */
  parent: string;
  /** What kind of thing the parent is: "person", "film". */
  classNoun?: string | undefined;
  /** Set after a free wording has failed: keep close to the fact's own words. */
  literal?: boolean;
}

export interface RewriteRequest extends ClueRequest {
  type: "bridge" | "intersection";
  question: string;
}

export interface ClassifyRequest {
  text: string;
  name: string;
}

export interface ReadRequest {
  text: string;
  question: string;
}

/** No answers means that the text does not tell. */
export type ReadReply = Doubted<{ answers: string[] }>;

type Wording = Prompt<Doubted<{ text: string }>>;

/** All that hopsmith ever says to a model. */
export interface PromptFamily {
  name: string;
  /** Change it when a prompt's meaning changes, so that cached replies are not reused. */
  version: string;
  layout: Layout;
  /** The most doubt that a fact, a step's wording, the reader's answer, and that answer for a provisional fact may carry. */
  mostDoubt: { fact: number; step: number; reading: number; confirmation: number };
  facts(request: FactsRequest): Prompt<FactsReply>;
  /** Has the model finish a fact that code has begun. */
  finishFact?(request: FactsRequest, start: { subject: string; relation?: string }): Prompt<FactsReply>;
  /** A class noun for something that the text names. */
  classify(request: ClassifyRequest): Wording;
  initial(request: ClueRequest): Wording;
  /** The whole question, rewritten. */
  rewrite(request: RewriteRequest): Wording;
  /** A noun phrase for the parent, such as "the film directed by Tony Scott". */
  describe(request: ClueRequest): Wording;
  /** Every answer that the text gives to a question. */
  read(request: ReadRequest): Prompt<ReadReply>;
}

export interface PromptVariant extends PromptFamily {
  /** `whole` is the paper's way. With `splice` the model only describes, and code puts that in the question. */
  rewriting: "whole" | "splice";
}
