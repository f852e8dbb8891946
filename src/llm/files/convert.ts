import { rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { present } from "../../collections.js";
import { readJson } from "../../json-file.js";
import { type GgufTensor, ggufBytes } from "./gguf-writer.js";
import { openSafetensors } from "./safetensors.js";
import { readSmollmMetadata } from "./smollm-metadata.js";
import { addLowRank, interleaveRotaryRows } from "./tensor-math.js";

const GGUF_NAMES: Record<string, string> = {
  embed_tokens: "token_embd",
  norm: "output_norm",
  input_layernorm: "attn_norm",
  post_attention_layernorm: "ffn_norm",
  q_proj: "attn_q",
  k_proj: "attn_k",
  v_proj: "attn_v",
  o_proj: "attn_output",
  gate_proj: "ffn_gate",
  up_proj: "ffn_up",
  down_proj: "ffn_down",
};

function ggufName(name: string): string {
  const layer = name.match(/layers\.(\d+)\./)?.[1];
  const part = present(GGUF_NAMES[name.split(".").at(-2) ?? ""], `the GGUF name of ${name}`);
  return `${layer ? `blk.${layer}.` : ""}${part}.weight`;
}

async function openAdapter(folder: string) {
  const { r: rank, lora_alpha } = await readJson(
    join(folder, "adapter_config.json"),
    z.object({ r: z.number(), lora_alpha: z.number() }),
  );
  const file = await openSafetensors(join(folder, "adapter_model.safetensors"));
  return {
    async mergeInto(weights: Float32Array, name: string): Promise<void> {
      const factor = (side: "A" | "B") =>
        `base_model.model.${name.replace(/weight$/, `lora_${side}.weight`)}`;
      if (!file.shapes.has(factor("A"))) return;
      const [a, b] = await Promise.all([file.read(factor("A")), file.read(factor("B"))]);
      addLowRank(weights, { a, b, rank, scale: lora_alpha / rank });
    },
    [Symbol.asyncDispose]: file[Symbol.asyncDispose],
  };
}

export interface ConvertOptions {
  name: string;
  /** A SmolLM2 checkpoint as its publisher lays it out. */
  baseFolder: string;
  /** A PEFT LoRA adapter to merge in. */
  adapterFolder?: string | undefined;
  target: string;
  signal?: AbortSignal | undefined;
  onProgress?: (tensorsDone: number, tensors: number) => void;
}

/** Writes a Q8_0 GGUF. `target` appears whole or not at all. */
export async function convertToGguf(options: ConvertOptions): Promise<void> {
  const { metadata, headSize } = await readSmollmMetadata(options.baseFolder);
  await using base = await openSafetensors(join(options.baseFolder, "model.safetensors"));
  await using adapter = options.adapterFolder ? await openAdapter(options.adapterFolder) : undefined;

  const tensors = [...base.shapes].map(
    ([name, shape], index): GgufTensor => ({
      name: ggufName(name),
      shape,
      async read() {
        const weights = await base.read(name);
        await adapter?.mergeInto(weights, name);
        options.onProgress?.(index + 1, base.shapes.size);
        if (!/\.[qk]_proj\./.test(name)) return weights;
        return interleaveRotaryRows(weights, present(shape[1], `the width of ${name}`), headSize);
      },
    }),
  );

  const partial = `${options.target}.part`;
  const bytes = ggufBytes({ "general.name": options.name, ...metadata }, tensors);
  await writeFile(partial, bytes, { signal: options.signal, flush: true });
  await rename(partial, options.target);
}
