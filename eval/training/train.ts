import { join, resolve } from "node:path";
import { groupBy, sumBy } from "../../src/collections.js";
import { HopsmithError } from "../../src/errors.js";
import type { Observed } from "../../src/events.js";
import { packagedFile } from "../../src/folders.js";
import { contentId } from "../../src/hash.js";
import { defaultManifest, ensureBase } from "../../src/llm/files/built-model.js";
import { convertToGguf } from "../../src/llm/files/convert.js";
import { TUNED_MODEL_SUFFIX } from "../../src/llm/model-file.js";
import { claimFolder } from "../lab/experiment.js";
import { runScript, toolPath } from "../lab/tools.js";
import { renderLessons } from "./render.js";
import { readLessons } from "./sources.js";

export interface TrainOptions extends Observed {
  /** Files of labelled passages, of hopsmith's questions, or of SQuAD 2.0 records. */
  data: string[];
  /** The folder for the adapter and the model. A run that finds its own checkpoint there goes on from it. */
  out: string;
  /** The folder of the adapter to go on from, or `base` for a new one. Default: hopsmith's own. */
  from?: string | undefined;
  /** Default: 1. */
  epochs?: number | undefined;
  /** The highest learning rate. Default: 0.0002, which is gentle on what the adapter knows. */
  rate?: number | undefined;
  /** Default: 0. */
  seed?: number | undefined;
  /** A Python with PyTorch, Transformers and PEFT. Default: the one from `eval/setup.sh`. */
  python?: string | undefined;
}

export interface Trained {
  /** A GGUF to give as `model`. */
  model: string;
  /** A folder in PEFT's layout. */
  adapter: string;
}

/** From data to a LoRA adapter, and a model with it merged in. */
export async function train(options: TrainOptions): Promise<Trained> {
  const {
    from = packagedFile("models/adapter"),
    epochs = 1,
    rate = 2e-4,
    seed = 0,
    signal,
    onEvent,
  } = options;
  if (!(Number.isInteger(epochs) && epochs > 0 && rate > 0 && rate < 1))
    throw new HopsmithError("bad-option", "epochs must be a whole number from 1, and rate between 0 and 1.");
  const python = options.python ?? toolPath("reader");
  const groups = (await Promise.all(options.data.map(readLessons))).flat();
  if (groups.length === 0) throw new HopsmithError("bad-input", "The data has nothing to learn from.");
  await claimFolder(options.out, "train");

  const trees = await renderLessons(groups, options);
  const counts = [...groupBy(groups.flat(), ({ task }) => task)].map(
    ([task, own]) => `${own.length} ${task}`,
  );
  const tokens = sumBy(trees, ({ tokens }) => tokens.length);
  onEvent?.({ type: "notice", message: `Lessons: ${counts.join(", ")}; ${tokens} tokens.` });

  const manifest = defaultManifest();
  const base = await ensureBase(manifest.base, options, "training");
  const job = { trees, start: from === "base" ? null : resolve(from), epochs, rate, seed };
  const adapter = join(options.out, "adapter");
  const checkpoint = resolve(options.out, `checkpoint-${contentId(job)}.pt`);
  await runScript(python, packagedFile("models/train.py"), {
    input: { ...job, base, checkpoint, adapter: resolve(adapter) },
    signal,
    onLine(line) {
      const { done, total } = JSON.parse(line);
      onEvent?.({ type: "progress", task: "train", done, total });
    },
  });

  const model = join(options.out, `model${TUNED_MODEL_SUFFIX}`);
  await convertToGguf({
    name: manifest.name,
    baseFolder: base,
    adapterFolder: adapter,
    target: model,
    signal,
  });
  return { model, adapter };
}
