import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { AIMessage } from "@langchain/core/messages";
import type { RunnableConfig } from "@langchain/core/runnables";
import { z } from "zod";
import { HopsmithError, messageOf } from "../errors.js";
import { sha256 } from "../hash.js";
import { LocalChatModel } from "./local-chat-model.js";
import type { Layout } from "./message-tokens.js";
import type { Reply, ReplyCache } from "./reply-cache.js";
import { ReplyError } from "./reply-error.js";

export type Turn = [role: "system" | "human" | "ai", text: string];

export interface Prompt<T> {
  layout: Layout;
  turns: Turn[];
  maxTokens: number;
  /** The reply ends with its first line. */
  oneLine?: boolean;
  /** The reply takes the next best opening to this one, and its doubt shows how unwillingly. */
  notFirst?: string;
  /** Set if the reply is to be JSON. */
  schema?: z.ZodObject;
  /** Throws a ReplyError or a ZodError if the reply is malformed. */
  read(reply: Reply): T;
}

/** `attempt` 0 takes the likeliest words; each later one draws another wording. */
export type Ask = <T>(prompt: Prompt<T>, attempt: number, config: RunnableConfig) => Promise<T>;

const RETRY_TEMPERATURE = 0.9;

/** `scope` identifies the model and the prompts' version: replies are reused only within it. */
export function createAsk(model: BaseChatModel, cache: ReplyCache, scope: string): Ask {
  return async (prompt, attempt, config) => {
    const key = sha256(JSON.stringify([scope, prompt.layout, prompt.turns, prompt.maxTokens, attempt])).slice(
      0,
      32,
    );
    const reply = await cache.get(key, () =>
      model instanceof LocalChatModel
        ? askLocal(model, prompt, attempt, config)
        : askOther(model, prompt, config),
    );
    if (reply.cutShort) throw new ReplyError("reply-cut-short", "The reply was cut short.", reply.text);
    try {
      return prompt.read(reply);
    } catch (error) {
      if (!(error instanceof z.ZodError)) throw error;
      throw new ReplyError("malformed-reply", z.prettifyError(error), reply.text);
    }
  };
}

async function askLocal(
  model: LocalChatModel,
  prompt: Prompt<unknown>,
  attempt: number,
  config: RunnableConfig,
) {
  const { layout, maxTokens, turns, schema, oneLine, notFirst } = prompt;
  const sampling = { temperature: attempt === 0 ? 0 : RETRY_TEMPERATURE, seed: attempt };
  const jsonSchema = schema && z.toJSONSchema(schema);
  const message = await model.invoke(turns, {
    ...config,
    ...sampling,
    layout,
    maxTokens,
    jsonSchema,
    notFirst,
    stop: oneLine ? ["\n"] : [],
  });
  const tokens = (message.response_metadata.logprobs as TokenLogprobs)?.content ?? [];
  return { ...toReply(message), doubts: doubtsByLine(tokens) };
}

/** Any other model keeps its own sampling settings, and its own way to structured output if it has one. */
async function askOther(model: BaseChatModel, { turns, schema }: Prompt<unknown>, config: RunnableConfig) {
  try {
    if (!schema || !model.bindTools) return toReply(await model.invoke(turns, config));
    // Given plain JSON Schema, LangChain leaves validation to us, so a bad reply is not thrown as an outage.
    const structured = model.withStructuredOutput(z.toJSONSchema(schema), {
      name: "reply",
      includeRaw: true,
    });
    const { raw, parsed } = await structured.invoke(turns, config);
    return toReply(raw as AIMessage, parsed ? JSON.stringify(parsed) : undefined);
  } catch (error) {
    config.signal?.throwIfAborted();
    if (error instanceof SyntaxError) return { text: "", cutShort: false, doubts: [] };
    if (/length limit was reached/i.test(messageOf(error))) return { text: "", cutShort: true, doubts: [] };
    if (/context (?:length|size|window)/i.test(messageOf(error)))
      throw new ReplyError("prompt-too-long", messageOf(error));
    throw new HopsmithError(
      "model-unavailable",
      `The model failed: ${messageOf(error).split("\n")[0]} Check its server and key, then run again: replies so far are kept.`,
      { cause: error },
    );
  }
}

function toReply(message: AIMessage, text = message.text): Reply {
  const { finish_reason, stop_reason, done_reason } = message.response_metadata;
  const cutShort = /^(?:length|max_tokens)$/i.test(String(finish_reason ?? stop_reason ?? done_reason));
  return { text, cutShort, doubts: [] };
}

type TokenLogprobs = { content: { token: string; logprob: number }[] } | null;

function doubtsByLine(tokens: NonNullable<TokenLogprobs>["content"]): number[] {
  const doubts: number[] = [];
  let line = 0;
  for (const { token, logprob } of tokens) {
    doubts[line] = (doubts[line] ?? 0) - logprob;
    line += token.split("\n").length - 1;
  }
  return Array.from(doubts, (doubt = 0) => Math.round(doubt * 1000) / 1000);
}
