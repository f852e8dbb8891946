import { setFloat16 } from "@petamoriken/float16";

// These loops run over hundreds of millions of weights, so they index typed arrays directly.

const BLOCK_WEIGHTS = 32;
const BLOCK_BYTES = 2 + BLOCK_WEIGHTS;

export function q8ByteLength(weights: number): number {
  return (weights / BLOCK_WEIGHTS) * BLOCK_BYTES;
}

/** ggml's Q8_0: each 32 weights become a float16 scale and 32 signed bytes. */
export function quantizeQ8(weights: Float32Array): Uint8Array {
  const bytes = new Int8Array(q8ByteLength(weights.length));
  const view = new DataView(bytes.buffer);
  for (let from = 0, to = 0; from < weights.length; from += BLOCK_WEIGHTS, to += BLOCK_BYTES) {
    let largest = 0;
    for (let i = 0; i < BLOCK_WEIGHTS; i++)
      largest = Math.max(largest, Math.abs(weights[from + i] as number));
    // Float32 arithmetic and rounding away from zero give the very bytes that llama.cpp gives.
    const scale = Math.fround(largest / 127);
    const inverse = scale === 0 ? 0 : Math.fround(1 / scale);
    setFloat16(view, to, scale, true);
    for (let i = 0; i < BLOCK_WEIGHTS; i++) {
      const scaled = Math.fround((weights[from + i] as number) * inverse);
      bytes[to + 2 + i] = Math.floor(Math.abs(scaled) + 0.5) * (2 * Number(scaled > 0) - 1);
    }
  }
  return new Uint8Array(bytes.buffer);
}

/** LoRA's merge, in place: `weights += scale * b * a`, with `a` of `rank` rows and `b` of `rank` columns. */
export function addLowRank(
  weights: Float32Array,
  { a, b, rank, scale }: { a: Float32Array; b: Float32Array; rank: number; scale: number },
): void {
  const columns = a.length / rank;
  const change = new Float32Array(columns);
  for (let row = 0; row * columns < weights.length; row++) {
    change.fill(0);
    // Four ranks a pass saves most of the loads and stores. Past the last rank, the factor is zero.
    for (let k = 0; k < rank; k += 4) {
      const factor = (i: number) => (k + i < rank ? (b[row * rank + k + i] as number) : 0);
      const start = (i: number) => Math.min(k + i, rank - 1) * columns;
      const [b0, b1, b2, b3] = [factor(0), factor(1), factor(2), factor(3)];
      const [a0, a1, a2, a3] = [start(0), start(1), start(2), start(3)];
      for (let i = 0; i < columns; i++) {
        change[i] =
          (change[i] as number) +
          (b0 * (a[a0 + i] as number) + b1 * (a[a1 + i] as number)) +
          (b2 * (a[a2 + i] as number) + b3 * (a[a3 + i] as number));
      }
    }
    for (let i = 0, at = row * columns; i < columns; i++, at++) {
      weights[at] = (weights[at] as number) + scale * (change[i] as number);
    }
  }
}

/** Hugging Face keeps each head's rotary halves apart; ggml wants them interleaved. */
export function interleaveRotaryRows(weights: Float32Array, columns: number, headSize: number): Float32Array {
  const interleaved = new Float32Array(weights.length);
  for (let row = 0; row < weights.length / columns; row++) {
    const inHead = row % headSize;
    const source = row - inHead + (inHead >> 1) + (inHead % 2) * (headSize / 2);
    interleaved.set(weights.subarray(source * columns, (source + 1) * columns), row * columns);
  }
  return interleaved;
}
