import { cpus, totalmem } from "node:os";

export const GB = 2 ** 30;

export const inGb = (bytes: number) => `${(bytes / GB).toFixed(1)} GB`;

/** A container's limit counts, if there is one. */
export const usableMemory = () =>
  Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);

/** What a local model would run on here, in one line. */
export async function describeHardware(): Promise<string> {
  const { startLlama } = await import("./llm/runtime.js");
  await using llama = await startLlama();
  const gpu = llama.gpu
    ? `${(await llama.getGpuDeviceNames()).join(", ")} through ${llama.gpu}, ${inGb((await llama.getVramState()).free)} free`
    : "no GPU";
  return `${cpus()[0]?.model.trim()}, ${llama.maxThreads} threads, ${inGb(usableMemory())} of memory, ${gpu}, Node ${process.versions.node}`;
}
