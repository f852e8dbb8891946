import { statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { HopsmithError, messageOf } from "../errors.js";
import type { Observed } from "../events.js";
import { contentId } from "../hash.js";
import { builtModelId, defaultManifest, ensureBuiltModel, modelsFolder } from "./files/built-model.js";

/** A GGUF that can be identified without being fetched, so that a fully cached run never needs it. */
export interface ModelFile {
  id: string;
  fetch(observed: Observed): Promise<string>;
}

/** How the name of a model from `train` ends. */
export const TUNED_MODEL_SUFFIX = ".hopsmith.gguf";

/** Whether a model's name says that it knows the `tuned` prompts. The default model has no name. */
export const namesTunedModel = (name: string | undefined) =>
  name === undefined || name.endsWith(TUNED_MODEL_SUFFIX);

/** `name` is a path or `hf:user/repo/file.gguf`; without one, the default model. */
export function modelFile(name: string | undefined): ModelFile {
  if (name === undefined) {
    const manifest = defaultManifest();
    return { id: builtModelId(manifest), fetch: (observed) => ensureBuiltModel(manifest, observed) };
  }
  if (name.startsWith("hf:")) return { id: name, fetch: (observed) => fetchFromHub(name, observed) };

  const stats = statSync(name, { throwIfNoEntry: false });
  if (!stats?.isFile()) {
    throw new HopsmithError(
      "model-unavailable",
      `There is no model file at ${name}. Give the path of a GGUF file, or hf:user/repo/file.gguf.`,
    );
  }
  const path = resolve(name);
  return { id: `${basename(path)}-${contentId(path, stats.size, stats.mtimeMs)}`, fetch: async () => path };
}

async function fetchFromHub(name: string, { signal, onEvent }: Observed): Promise<string> {
  const { resolveModelFile } = await import("node-llama-cpp");
  try {
    return await resolveModelFile(name, {
      directory: modelsFolder(),
      cli: false,
      deleteTempFileOnCancel: false,
      signal,
      onProgress: ({ downloadedSize, totalSize }) =>
        onEvent?.({ type: "progress", task: "download", done: downloadedSize, total: totalSize }),
    });
  } catch (error) {
    signal?.throwIfAborted();
    throw new HopsmithError(
      "download-failed",
      `Could not download ${name} (${messageOf(error)}). Check the connection and that the name has the form hf:user/repo/file.gguf; a gated model needs HF_TOKEN.`,
      { cause: error },
    );
  }
}
