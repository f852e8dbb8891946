import { open } from "node:fs/promises";
import { Float16Array } from "@petamoriken/float16";
import { z } from "zod";
import { present } from "../../collections.js";

const entrySchema = z.object({
  dtype: z.enum(["BF16", "F16", "F32"]),
  shape: z.array(z.number()),
  data_offsets: z.tuple([z.number(), z.number()]),
});

export interface TensorFile extends AsyncDisposable {
  shapes: ReadonlyMap<string, number[]>;
  read(name: string): Promise<Float32Array>;
}

/** Reads one tensor at a time, so that converting a model never holds all of it in memory. */
export async function openSafetensors(path: string): Promise<TensorFile> {
  const file = await open(path);
  const bytesAt = async (position: number, length: number) =>
    (await file.read(Buffer.alloc(length), 0, length, position)).buffer;

  const headerLength = Number((await bytesAt(0, 8)).readBigUInt64LE());
  const { __metadata__, ...header } = JSON.parse((await bytesAt(8, headerLength)).toString());
  const entries = z.record(z.string(), entrySchema).parse(header);

  return {
    shapes: new Map(Object.entries(entries).map(([name, { shape }]) => [name, shape])),
    async read(name) {
      const { dtype, data_offsets } = present(entries[name], `tensor ${name}`);
      const [start, end] = data_offsets;
      const { buffer } = await bytesAt(8 + headerLength + start, end - start);
      if (dtype === "F32") return new Float32Array(buffer);
      if (dtype === "F16") return Float32Array.from(new Float16Array(buffer));
      // A bfloat16 is the upper half of a float32.
      const halves = new Uint16Array(buffer);
      const words = new Uint32Array(halves.length);
      for (let i = 0; i < words.length; i++) words[i] = (halves[i] as number) << 16;
      return new Float32Array(words.buffer);
    },
    [Symbol.asyncDispose]: () => file.close(),
  };
}
