import type {
  BaseLanguageModelInput,
  StructuredOutputMethodOptions,
} from "@langchain/core/language_models/base";
import {
  BaseChatModel,
  type BaseChatModelCallOptions,
  type BaseChatModelParams,
} from "@langchain/core/language_models/chat_models";
import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import type { ChatResult } from "@langchain/core/outputs";
import type { Runnable } from "@langchain/core/runnables";
import { toJsonSchema } from "@langchain/core/utils/json_schema";
import { type InteropZodType, interopSafeParse, isInteropZodSchema } from "@langchain/core/utils/types";
import type { LlamaGrammar } from "node-llama-cpp";
import { remember } from "../collections.js";
import type { Observed } from "../events.js";
import { grammarFor } from "./grammar.js";
import { jsonIn } from "./json-reply.js";
import type { Layout } from "./message-tokens.js";
import { type ModelFile, modelFile, namesTunedModel } from "./model-file.js";
import { ReplyError } from "./reply-error.js";
import type { RuntimeSettings } from "./runtime.js";

export interface LocalChatModelOptions extends BaseChatModelParams, Partial<RuntimeSettings> {
  /** A GGUF path or `hf:user/repo/file.gguf`. Default: hopsmith's tuned model. */
  model?: string | undefined;
  /** Hears the progress of a download. */
  onEvent?: Observed["onEvent"];
}

export interface LocalCallOptions extends BaseChatModelCallOptions {
  /** Default: 256. */
  maxTokens?: number;
  /** Default: 0. */
  temperature?: number;
  /** Default: 0. */
  seed?: number;
  /** Holds the reply to JSON of this shape. */
  jsonSchema?: object | undefined;
  /** A text of one token, with which a plain reply may not begin. */
  notFirst?: string | undefined;
  /** Default: `chat`. */
  layout?: Layout;
}

/** The tuned prompts are short. Few-shot prompts need room for their examples. */
export const CONTEXT_SIZE = { tuned: 1024, chat: 2048 };

/**
 * A GGUF model as a LangChain chat model. Concurrent calls are decoded together, so prefer `batch` to a loop.
 * It loads on the first call and holds its memory until disposed.
 */
export class LocalChatModel extends BaseChatModel<LocalCallOptions> implements AsyncDisposable {
  readonly isTuned: boolean;
  readonly file: ModelFile;
  readonly #options: LocalChatModelOptions;
  readonly #grammars = new Map<string, Promise<LlamaGrammar>>();
  #loaded: ReturnType<typeof load> | undefined;

  constructor(options: LocalChatModelOptions = {}) {
    super(options);
    this.isTuned = namesTunedModel(options.model);
    this.file = modelFile(options.model);
    this.#options = options;
  }

  _llmType(): string {
    return "hopsmith-gguf";
  }

  override _identifyingParams() {
    return { model: this.file.id };
  }

  async _generate(messages: BaseMessage[], options: this["ParsedCallOptions"]): Promise<ChatResult> {
    const {
      maxTokens = 256,
      temperature = 0,
      seed = 0,
      layout = "chat",
      stop = [],
      jsonSchema,
      signal,
    } = options;
    const { model, scheduler, contextSize, tokenize } = await this.#load(signal);

    const prompt = tokenize(messages, layout);
    if (prompt.length + maxTokens >= contextSize) {
      throw new ReplyError(
        "prompt-too-long",
        `A prompt of ${prompt.length} tokens and a reply of up to ${maxTokens} do not fit a context of ${contextSize}.`,
      );
    }
    const grammar =
      jsonSchema &&
      (await remember(this.#grammars, JSON.stringify(jsonSchema), () => grammarFor(model.llama, jsonSchema)));
    const [notFirst] = model.tokenize(options.notFirst ?? "");
    const reply = await scheduler.run({
      prompt,
      maxTokens,
      temperature,
      seed,
      stop,
      notFirst,
      grammar,
      signal,
    });

    const whole = model.detokenize(reply.tokens, false, prompt);
    const text = stop.reduce((rest, end) => rest.split(end)[0] ?? "", whole);
    const logprobs = reply.logProbabilities.map((logprob, index) => ({
      token: model.detokenize(reply.tokens.slice(index, index + 1)),
      logprob,
    }));
    const message = new AIMessage({
      content: text,
      response_metadata: {
        model_name: this.file.id,
        finish_reason: reply.cutShort ? "length" : "stop",
        logprobs: grammar ? null : { content: logprobs },
      },
      usage_metadata: {
        input_tokens: prompt.length,
        output_tokens: reply.tokens.length,
        total_tokens: prompt.length + reply.tokens.length,
        input_token_details: { cache_read: reply.reusedTokens },
      },
    });
    return { generations: [{ text, message }] };
  }

  /** Makes a grammar of the schema, and checks the reply against it if it is a zod schema. */
  override withStructuredOutput<Output extends object>(
    schema: InteropZodType<Output> | object,
    config?: StructuredOutputMethodOptions<false>,
  ): Runnable<BaseLanguageModelInput, Output, LocalCallOptions>;
  override withStructuredOutput<Output extends object>(
    schema: InteropZodType<Output> | object,
    config?: StructuredOutputMethodOptions<true>,
  ): Runnable<BaseLanguageModelInput, { raw: BaseMessage; parsed: Output }, LocalCallOptions>;
  override withStructuredOutput(
    schema: object,
    config?: StructuredOutputMethodOptions<boolean>,
  ): Runnable<BaseLanguageModelInput, unknown> {
    return this.withConfig({ jsonSchema: toJsonSchema(schema) }).pipe((raw: AIMessage) => {
      const parsed = parseStructured(raw, schema);
      return config?.includeRaw ? { raw, parsed } : parsed;
    });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const runtime = await this.#loaded?.catch(() => undefined);
    this.#loaded = undefined;
    this.#grammars.clear();
    await runtime?.[Symbol.asyncDispose]();
  }

  #load(signal: AbortSignal | undefined) {
    const { onEvent, contextSize = CONTEXT_SIZE[this.isTuned ? "tuned" : "chat"] } = this.#options;
    this.#loaded ??= load(this.file, { ...this.#options, contextSize }, { signal, onEvent }).catch(
      (error) => {
        this.#loaded = undefined;
        throw error;
      },
    );
    return this.#loaded;
  }
}

async function load(file: ModelFile, settings: RuntimeSettings, observed: Observed) {
  const path = await file.fetch(observed);
  const [{ loadRuntime }, { messageTokenizer }] = await Promise.all([
    import("./runtime.js"),
    import("./message-tokens.js"),
  ]);
  const runtime = await loadRuntime(path, settings);
  return { ...runtime, tokenize: messageTokenizer(runtime.model) };
}

function parseStructured({ text, response_metadata }: AIMessage, schema: object): unknown {
  if (response_metadata.finish_reason === "length") {
    throw new ReplyError("reply-cut-short", "The reply was cut short. Raise maxTokens.", text);
  }
  const value = jsonIn(text);
  if (!isInteropZodSchema(schema)) return value;
  const result = interopSafeParse(schema, value);
  if (!result.success) throw new ReplyError("malformed-reply", "The reply does not fit the schema.", text);
  return result.data;
}
