import { sumBy } from "../../collections.js";
import { q8ByteLength, quantizeQ8 } from "./tensor-math.js";

// Layout: https://github.com/ggml-org/ggml/blob/master/docs/gguf.md

export type GgufValue = string | boolean | string[] | Int32Array | { uint32: number } | { float32: number };

export interface GgufTensor {
  name: string;
  /** Rows first, as in PyTorch. */
  shape: number[];
  read(): Promise<Float32Array>;
}

const VERSION = 3;
const ALIGNMENT = 32;
const VALUE_TYPE = { uint32: 4, int32: 5, float32: 6, bool: 7, string: 8, array: 9 };
const TENSOR_TYPE = { f32: 0, q8: 8 };

const bytesOf = (array: ArrayBufferView) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);
const uint32 = (value: number) => bytesOf(Uint32Array.of(value));
const uint64 = (value: number) => bytesOf(BigUint64Array.of(BigInt(value)));
const string = (value: string) => Buffer.concat([uint64(Buffer.byteLength(value)), Buffer.from(value)]);
const paddingAfter = (length: number) => (ALIGNMENT - (length % ALIGNMENT)) % ALIGNMENT;
const padded = (bytes: Uint8Array) => Buffer.concat([bytes, Buffer.alloc(paddingAfter(bytes.length))]);

function typedValue(value: GgufValue): Buffer[] {
  if (typeof value === "string") return [uint32(VALUE_TYPE.string), string(value)];
  if (typeof value === "boolean") return [uint32(VALUE_TYPE.bool), Buffer.of(Number(value))];
  if ("uint32" in value) return [uint32(VALUE_TYPE.uint32), uint32(value.uint32)];
  if ("float32" in value) return [uint32(VALUE_TYPE.float32), bytesOf(Float32Array.of(value.float32))];
  const [itemType, items] = Array.isArray(value)
    ? [VALUE_TYPE.string, Buffer.concat(value.map(string))]
    : [VALUE_TYPE.int32, bytesOf(value)];
  return [uint32(VALUE_TYPE.array), uint32(itemType), uint64(value.length), items];
}

const isMatrix = ({ shape }: GgufTensor) => shape.length > 1;

function storedLength(tensor: GgufTensor): number {
  const weights = tensor.shape.reduce((product, size) => product * size);
  const length = isMatrix(tensor) ? q8ByteLength(weights) : weights * Float32Array.BYTES_PER_ELEMENT;
  return length + paddingAfter(length);
}

/** The bytes of a GGUF file, with matrices in Q8_0 and vectors in float32. */
export async function* ggufBytes(
  metadata: Record<string, GgufValue>,
  tensors: GgufTensor[],
): AsyncGenerator<Buffer> {
  const entries = Object.entries(metadata);
  yield padded(
    Buffer.concat([
      Buffer.from("GGUF"),
      uint32(VERSION),
      uint64(tensors.length),
      uint64(entries.length),
      ...entries.flatMap(([key, value]) => [string(key), ...typedValue(value)]),
      ...tensors.flatMap((tensor, index) => [
        string(tensor.name),
        uint32(tensor.shape.length),
        ...tensor.shape.toReversed().map(uint64),
        uint32(isMatrix(tensor) ? TENSOR_TYPE.q8 : TENSOR_TYPE.f32),
        uint64(sumBy(tensors.slice(0, index), storedLength)),
      ]),
    ]),
  );
  for (const tensor of tensors) {
    const weights = await tensor.read();
    yield padded(isMatrix(tensor) ? quantizeQ8(weights) : bytesOf(weights));
  }
}
