import { stat } from "node:fs/promises";
import { extname } from "node:path";
import { HopsmithError, messageOf } from "../errors.js";
import { sha256 } from "../hash.js";
import { LARGEST_FILE_MB } from "../limits.js";
import { readText, STANDARD_INPUT } from "../read-text.js";
import { normalised } from "./blocks.js";
import { parseMarkdown } from "./markdown.js";
import { parsePlainText } from "./plain-text.js";
import type { ParsedText, SourceDocument } from "./types.js";

type FileReader = (path: string) => Promise<ParsedText>;

const PARSERS = { text: parsePlainText, markdown: parseMarkdown };

// The libraries behind most formats are slow to load, so each is imported when a file needs it.
const text: FileReader = async (path) => parsePlainText(normalised(await readText(path)));
const markdown: FileReader = async (path) => parseMarkdown(normalised(await readText(path)));
const webPage: FileReader = async (path) =>
  (await import("./web-page.js")).parseWebPage(await readText(path));
const table: FileReader = async (path) => (await import("./chunks.js")).parseTable(await readText(path));

export const FILE_TYPES: Record<string, FileReader | undefined> = {
  ".txt": text,
  ".text": text,
  ".md": markdown,
  ".markdown": markdown,
  ".pdf": async (path) => (await import("./pdf.js")).readPdf(path),
  ".docx": async (path) =>
    parsePlainText(normalised(await (await import("./word-file.js")).readWordFile(path))),
  ".html": webPage,
  ".htm": webPage,
  ".csv": table,
  ".tsv": table,
  ".jsonl": async (path) => (await import("./chunks.js")).parseJsonLines(await readText(path)),
};

export const fileTypeOf = (path: string) => FILE_TYPES[extname(path).toLowerCase()];

/** Reads one file, or standard input as Markdown. Offsets in questions refer to the `text` that this returns. */
export async function readDocument(path: string): Promise<SourceDocument> {
  const read = path === STANDARD_INPUT ? markdown : await readerFor(path);
  return documentOf(path, await orRefused(path, () => read(path)));
}

export function documentFromText(
  source: string,
  content: string,
  format: keyof typeof PARSERS,
): SourceDocument {
  return documentOf(source, PARSERS[format](normalised(content)));
}

export async function documentFromChunks(source: string, chunks: object[]): Promise<SourceDocument> {
  return documentOf(
    source,
    await orRefused(source, async () => (await import("./chunks.js")).parseChunks(chunks)),
  );
}

async function readerFor(path: string): Promise<FileReader> {
  const refuse = (why: string) => new HopsmithError("bad-input", `${path} ${why}`);
  const stats = await stat(path).catch(() => {
    throw refuse("does not exist or cannot be reached. Check the path.");
  });
  if (stats.isDirectory()) throw refuse("is a folder. Name one file in it.");
  if (stats.size > LARGEST_FILE_MB * 2 ** 20)
    throw refuse(`is over ${LARGEST_FILE_MB} MB. Split it into smaller files.`);
  const read = extname(path) === "" ? text : fileTypeOf(path);
  if (!read)
    throw refuse(`is not of a type that hopsmith reads. Save it as ${Object.keys(FILE_TYPES).join(", ")}.`);
  if (stats.isFile() && stats.size === 0) throw noText(path);
  return read;
}

function orRefused(source: string, parse: () => Promise<ParsedText>): Promise<ParsedText> {
  return parse().catch((error) => {
    // A parser's message may quote the file.
    const why = messageOf(error)
      .replace(/[\s\p{Cc}]+/gu, " ")
      .slice(0, 200);
    throw new HopsmithError(
      "bad-input",
      `${source} could not be read (${why}). Check that it opens, and is what its name says.`,
    );
  });
}

const noText = (source: string) =>
  new HopsmithError("bad-input", `${source} has no text in it. Give a document with prose.`);

function documentOf(source: string, { text, blocks }: ParsedText): SourceDocument {
  if (!text) throw noText(source);
  return { source, text, blocks, hash: sha256(text) };
}
