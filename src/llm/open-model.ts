import { existsSync } from "node:fs";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { HopsmithError, messageOf } from "../errors.js";
import type { Observed } from "../events.js";
import { contentId } from "../hash.js";
import { CONTEXT_SIZE, LocalChatModel } from "./local-chat-model.js";
import type { Layout } from "./message-tokens.js";
import { namesTunedModel } from "./model-file.js";

/** A GGUF path, `hf:user/repo/file.gguf`, a server's URL, a `provider:name` that LangChain knows, or any LangChain chat model. */
export type ModelChoice = string | BaseChatModel;

export interface OpenModel extends AsyncDisposable {
  chat: BaseChatModel;
  id: string;
}

const PROVIDER_AND_NAME = /^(?!hf:)[a-z][a-z_-]+:/;

export function isTuned(choice: ModelChoice | undefined): boolean {
  if (choice instanceof LocalChatModel) return choice.isTuned;
  return typeof choice !== "object" && namesTunedModel(choice);
}

/** A model that the caller made stays the caller's to dispose. */
export async function openModel(
  choice: ModelChoice | undefined,
  layout: Layout,
  { onEvent }: Observed,
): Promise<OpenModel> {
  const borrowed = (chat: BaseChatModel, id: string) => ({ chat, id, [Symbol.asyncDispose]: async () => {} });
  if (choice instanceof LocalChatModel) return borrowed(choice, choice.file.id);

  if (
    choice === undefined ||
    (typeof choice === "string" && (existsSync(choice) || !PROVIDER_AND_NAME.test(choice)))
  ) {
    const chat = new LocalChatModel({ model: choice, contextSize: CONTEXT_SIZE[layout], onEvent });
    return { chat, id: chat.file.id, [Symbol.asyncDispose]: () => chat[Symbol.asyncDispose]() };
  }
  if (layout === "tuned") {
    throw new HopsmithError(
      "bad-option",
      'The "tuned" prompts need a local GGUF with the adapter merged in. Use "instruct" with this model.',
    );
  }
  if (typeof choice === "string" && /^https?:/.test(choice)) {
    const { chat, id } = await (await import("./server-model.js")).serverModel(choice);
    return borrowed(chat, id);
  }
  if (typeof choice === "string") return borrowed(await providerModel(choice), choice);
  // Hashed, because a model's settings may include its key.
  const settings = [choice.toJSON(), choice.invocationParams(), choice._identifyingParams()];
  return borrowed(choice, `${choice._llmType()}-${contentId(settings)}`);
}

async function providerModel(name: string): Promise<BaseChatModel> {
  const { initChatModel } = await import("langchain/chat_models/universal");
  return initChatModel(name, { maxConcurrency: 8, maxRetries: 3 }).catch((error) => {
    throw new HopsmithError(
      "model-unavailable",
      `Could not set up ${name}: ${messageOf(error).split("\n")[0]}`,
      { cause: error },
    );
  });
}
