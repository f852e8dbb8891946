import { stat } from "node:fs/promises";
import { join } from "node:path";
import type { DocumentInterface } from "@langchain/core/documents";
import { glob } from "tinyglobby";
import { groupBy } from "../collections.js";
import { HopsmithError } from "../errors.js";
import type { Observed } from "../events.js";
import { documentFromChunks, documentFromText, FILE_TYPES, fileTypeOf, readDocument } from "./read-file.js";
import type { SourceDocument } from "./types.js";

/** The path of a file or folder, text in memory with the name that evidence should cite, or a chunk from LangChain. */
export type DocumentInput =
  | string
  | { source: string; text: string; format?: "text" | "markdown" }
  | DocumentInterface;

const isChunk = (input: DocumentInput): input is DocumentInterface =>
  typeof input !== "string" && "pageContent" in input;

/** A file that was named must be readable. One that was merely found in a folder is skipped with a notice. */
export async function loadDocuments(
  inputs: readonly DocumentInput[],
  { signal, onEvent }: Observed = {},
): Promise<SourceDocument[]> {
  const notify = (message: string) => onEvent?.({ type: "notice", message });
  const byHash = new Map<string, SourceDocument>();
  const add = (document: SourceDocument) => {
    const twin = byHash.get(document.hash);
    if (!twin) byHash.set(document.hash, document);
    else if (twin.source !== document.source) notify(`Skipped: ${document.source} repeats ${twin.source}.`);
  };

  const chunks = groupBy(inputs.filter(isChunk), ({ metadata }) => String(metadata?.source ?? "documents"));
  for (const [source, own] of chunks) add(await documentFromChunks(source, own));
  for (const input of inputs) {
    if (isChunk(input)) continue;
    if (typeof input !== "string") {
      add(documentFromText(input.source, input.text, input.format ?? "text"));
    } else if (!(await stat(input).catch(() => undefined))?.isDirectory()) {
      add(await readDocument(input));
    } else {
      for (const path of await filesIn(input, notify)) {
        signal?.throwIfAborted();
        await readDocument(path).then(add, (error) => {
          if (!(error instanceof HopsmithError)) throw error;
          notify(`Skipped: ${error.message}`);
        });
      }
    }
  }
  if (byHash.size === 0) {
    const types = Object.keys(FILE_TYPES).join(", ");
    throw new HopsmithError(
      "bad-input",
      `Found no document to read. Give files, or a folder with ${types} files.`,
    );
  }
  return [...byHash.values()];
}

async function filesIn(folder: string, notify: (message: string) => void): Promise<string[]> {
  const all = (await glob("**", { cwd: folder, ignore: ["**/node_modules/**"] })).sort();
  const others = all.filter((path) => !fileTypeOf(path));
  if (others.length > 0)
    notify(`Skipped: ${others.length} of other types in ${folder}, such as ${others[0]}.`);
  return all.filter(fileTypeOf).map((path) => join(folder, path));
}
