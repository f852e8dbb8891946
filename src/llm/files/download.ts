import { createHash } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { open, rename, rm } from "node:fs/promises";
import { HopsmithError, messageOf } from "../../errors.js";

export interface Download {
  url: string;
  target: string;
  bytes: number;
  sha256: string;
  signal?: AbortSignal | undefined;
  onProgress?: (bytesDone: number) => void;
}

/** Fetches a file whose hash is known, going on from where an interrupted try stopped. */
export async function download(file: Download): Promise<void> {
  if (existsSync(file.target)) return;
  const partial = `${file.target}.part`;
  try {
    await fetchRemainder(file, partial);
  } catch (error) {
    file.signal?.throwIfAborted();
    const reason = messageOf(error instanceof Error && error.cause ? error.cause : error);
    throw new HopsmithError(
      "download-failed",
      `The download of ${file.url} stopped (${reason}). Check the connection and the free disk space, then run the command again: it goes on from where it stopped.`,
      { cause: error },
    );
  }
  if ((await hashOfFile(partial)) !== file.sha256) {
    await rm(partial);
    throw new HopsmithError(
      "download-failed",
      `${file.url} does not have the expected SHA-256, so it was discarded. Run the command again; if this repeats, check HF_ENDPOINT and any proxy.`,
    );
  }
  await rename(partial, file.target);
}

async function fetchRemainder({ url, bytes, signal, onProgress }: Download, partial: string): Promise<void> {
  await using output = await open(partial, "a");
  let done = (await output.stat()).size;
  if (done >= bytes) return;

  const response = await fetch(url, { signal, headers: done > 0 ? { range: `bytes=${done}-` } : {} });
  if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
  if (response.status !== 206) {
    await output.truncate();
    done = 0;
  }
  for await (const chunk of response.body) {
    await output.appendFile(chunk);
    done += chunk.length;
    onProgress?.(done);
  }
}

export async function hashOfFile(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex");
}
