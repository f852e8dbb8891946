import { availableParallelism } from "node:os";
import { getLlama, type Llama, LlamaLogLevel, type LlamaModel } from "node-llama-cpp";
import { HopsmithError, messageOf } from "../errors.js";
import { LOCKSTEP_BATCHING, Scheduler } from "./scheduler.js";

export interface RuntimeSettings {
  /** Tokens that a prompt and its reply may take together. */
  contextSize: number;
  /** Replies decoded together. Default: as many as memory allows, up to 16. */
  sequences?: number | undefined;
  /** Default: true. */
  reusePrefixes?: boolean | undefined;
}

export interface Runtime extends AsyncDisposable {
  model: LlamaModel;
  scheduler: Scheduler;
  contextSize: number;
}

const MOST_SEQUENCES = 16;
/** Context memory is cleared when it is allocated, which takes seconds a gigabyte on some machines. */
const MOST_CONTEXT_RAM = 3.5 * 2 ** 30;
const BATCH_TOKENS = 256;

/** Takes the best GPU backend that works here, else the CPU. It never compiles or downloads anything. */
export async function startLlama(): Promise<Llama> {
  const llama = await getLlama({ build: "never", progressLogs: false, logLevel: LlamaLogLevel.disabled });
  // The default is at least four threads, which on two cores decodes a hundred times slower.
  llama.maxThreads = Math.min(llama.cpuMathCores, availableParallelism());
  return llama;
}

export async function loadRuntime(modelPath: string, settings: RuntimeSettings): Promise<Runtime> {
  let llama: Llama | undefined;
  try {
    llama = await startLlama();
    const model = await llama.loadModel({ modelPath });
    const contextSize = Math.min(settings.contextSize, model.trainContextSize);
    const context = await model.createContext({
      contextSize,
      sequences: settings.sequences ?? (await affordableSequences(model, contextSize)),
      batchSize: BATCH_TOKENS,
      batching: LOCKSTEP_BATCHING,
      threads: llama.maxThreads,
      flashAttention: "auto",
    });
    const scheduler = new Scheduler(context, { reusePrefixes: settings.reusePrefixes ?? true });
    return {
      model,
      scheduler,
      contextSize,
      async [Symbol.asyncDispose]() {
        await scheduler.close();
        await context.dispose();
        await model.dispose();
        await model.llama.dispose();
      },
    };
  } catch (error) {
    await llama?.dispose();
    throw new HopsmithError(
      "model-unavailable",
      `Could not load ${modelPath} (${messageOf(error)}). Check that it is a whole GGUF file and fits in memory; "hopsmith doctor" shows what this machine has.`,
      { cause: error },
    );
  }
}

/** Leaves half of the free memory to everything else. */
async function affordableSequences(model: LlamaModel, contextSize: number): Promise<number> {
  const onGpu = model.gpuLayers > 0;
  const { free } = await (onGpu ? model.llama.getVramState() : model.llama.getRamState());
  const { cpuRam, gpuVram } = model.fileInsights.estimateContextResourceRequirements({
    contextSize,
    sequences: 1,
    batchSize: BATCH_TOKENS,
    modelGpuLayers: model.gpuLayers,
  });
  const affordable = onGpu ? free / 2 / gpuVram : Math.min(free / 2, MOST_CONTEXT_RAM) / cpuRam;
  return Math.max(1, Math.min(MOST_SEQUENCES, Math.floor(affordable)));
}
