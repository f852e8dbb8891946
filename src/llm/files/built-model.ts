import { existsSync, readFileSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { sumBy } from "../../collections.js";
import type { Observed } from "../../events.js";
import { cacheFolder, packagedFile } from "../../folders.js";
import { contentId } from "../../hash.js";
import { lockFolder } from "../../lock.js";
import { download } from "./download.js";

/** How to build a GGUF from a publisher's checkpoint. */
export interface ModelManifest {
  name: string;
  base: { repo: string; files: Record<string, { bytes: number; sha256: string }> };
  /** Set when the packaged adapter is merged in. */
  adapterSha256?: string;
}

/** Raise this when the converter writes other weights, so that cached files and replies are not reused. */
const CONVERTER_VERSION = 1;

export const modelsFolder = () => join(cacheFolder(), "models");

export function defaultManifest(): ModelManifest {
  return JSON.parse(readFileSync(packagedFile("models/manifest.json"), "utf8"));
}

export function builtModelId(manifest: ModelManifest): string {
  return `${manifest.name}-${contentId(manifest, CONVERTER_VERSION)}`;
}

export function builtModelPath(manifest: ModelManifest): string {
  return join(modelsFolder(), `${builtModelId(manifest)}.q8_0.gguf`);
}

/** The path of the manifest's GGUF, which is downloaded and built on first use. */
export async function ensureBuiltModel(manifest: ModelManifest, observed: Observed = {}): Promise<string> {
  const target = builtModelPath(manifest);
  if (existsSync(target)) return target;

  const { signal, onEvent } = observed;
  await mkdir(modelsFolder(), { recursive: true });
  await using _lock = await lockFolder(modelsFolder(), { waitSeconds: 3600, ...observed });
  if (existsSync(target)) return target;

  const baseFolder = await ensureBase(manifest.base, observed, "download");
  const { convertToGguf } = await import("./convert.js");
  await convertToGguf({
    name: manifest.name,
    baseFolder,
    adapterFolder: manifest.adapterSha256 && packagedFile("models/adapter"),
    target,
    signal,
    onProgress: (done, total) => onEvent?.({ type: "progress", task: "build", done, total }),
  });
  await rm(baseFolder, { recursive: true });
  return target;
}

/** The folder of the publisher's checkpoint. A build deletes its copy, so training, which keeps one, has another. */
export async function ensureBase(
  base: ModelManifest["base"],
  { signal, onEvent }: Observed,
  use: "download" | "training",
): Promise<string> {
  const folder = join(modelsFolder(), `${use}-${contentId(base)}`);
  await mkdir(folder, { recursive: true });
  const endpoint = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/$/, "");
  const total = sumBy(Object.values(base.files), (file) => file.bytes);
  let earlierFiles = 0;
  for (const [name, file] of Object.entries(base.files)) {
    await download({
      ...file,
      url: `${endpoint}/${base.repo}/resolve/main/${name}`,
      target: join(folder, name),
      signal,
      onProgress: (done) =>
        onEvent?.({ type: "progress", task: "download", done: earlierFiles + done, total }),
    });
    earlierFiles += file.bytes;
  }
  return folder;
}
