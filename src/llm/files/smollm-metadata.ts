import { join } from "node:path";
import { z } from "zod";
import { present } from "../../collections.js";
import { readJson } from "../../json-file.js";
import type { GgufValue } from "./gguf-writer.js";

const configSchema = z.object({
  model_type: z.literal("llama"),
  hidden_size: z.number(),
  intermediate_size: z.number(),
  max_position_embeddings: z.number(),
  num_attention_heads: z.number(),
  num_hidden_layers: z.number(),
  num_key_value_heads: z.number(),
  rms_norm_eps: z.number(),
  rope_theta: z.number(),
  vocab_size: z.number(),
});

const tokenizerSchema = z.object({
  added_tokens: z.array(z.object({ id: z.number() })),
  model: z.object({ vocab: z.record(z.string(), z.number()), merges: z.array(z.string()) }),
});

const tokenizerConfigSchema = z.object({
  bos_token: z.string(),
  eos_token: z.string(),
  pad_token: z.string(),
  unk_token: z.string(),
  chat_template: z.string(),
});

const TOKEN_TYPE = { normal: 1, control: 3 };
const MOSTLY_Q8_0 = 7;

/** Describes a SmolLM2 checkpoint with the keys that llama.cpp's own converter writes. */
export async function readSmollmMetadata(folder: string) {
  const config = await readJson(join(folder, "config.json"), configSchema);
  const { model, added_tokens } = await readJson(join(folder, "tokenizer.json"), tokenizerSchema);
  const special = await readJson(join(folder, "tokenizer_config.json"), tokenizerConfigSchema);

  const tokens: string[] = [];
  for (const [token, id] of Object.entries(model.vocab)) tokens[id] = token;
  const tokenTypes = new Int32Array(tokens.length).fill(TOKEN_TYPE.normal);
  for (const { id } of added_tokens) tokenTypes[id] = TOKEN_TYPE.control;
  const idOf = (token: string) => ({ uint32: present(model.vocab[token], `token ${token}`) });
  const headSize = config.hidden_size / config.num_attention_heads;

  const metadata: Record<string, GgufValue> = {
    "general.architecture": "llama",
    "general.file_type": { uint32: MOSTLY_Q8_0 },
    "general.quantization_version": { uint32: 2 },
    "llama.block_count": { uint32: config.num_hidden_layers },
    "llama.context_length": { uint32: config.max_position_embeddings },
    "llama.embedding_length": { uint32: config.hidden_size },
    "llama.feed_forward_length": { uint32: config.intermediate_size },
    "llama.attention.head_count": { uint32: config.num_attention_heads },
    "llama.attention.head_count_kv": { uint32: config.num_key_value_heads },
    "llama.attention.layer_norm_rms_epsilon": { float32: config.rms_norm_eps },
    "llama.rope.freq_base": { float32: config.rope_theta },
    "llama.rope.dimension_count": { uint32: headSize },
    "llama.vocab_size": { uint32: config.vocab_size },
    "tokenizer.ggml.model": "gpt2",
    "tokenizer.ggml.pre": "smollm",
    "tokenizer.ggml.tokens": tokens,
    "tokenizer.ggml.token_type": tokenTypes,
    "tokenizer.ggml.merges": model.merges,
    "tokenizer.ggml.bos_token_id": idOf(special.bos_token),
    "tokenizer.ggml.eos_token_id": idOf(special.eos_token),
    "tokenizer.ggml.padding_token_id": idOf(special.pad_token),
    "tokenizer.ggml.unknown_token_id": idOf(special.unk_token),
    "tokenizer.ggml.add_bos_token": false,
    "tokenizer.ggml.add_space_prefix": false,
    "tokenizer.chat_template": special.chat_template,
  };
  return { metadata, headSize };
}
