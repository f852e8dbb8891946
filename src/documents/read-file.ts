import { stat } from "node:fs/promises";
import { extname } from "node:path";
import { HopsmithError, messageOf } from "../errors.js";
import { sha256 } from "../hash.js";
import { readText } from "../read-text.js";
import { parseMarkdown } from "./markdown.js";
import { parsePlainText } from "./plain-text.js";
import type { ParsedText, SourceDocument } from "./types.js";

const LARGEST_FILE_MB = 50;

type Format = "text" | "markdown";

interface FileType {
  format: Format;
  read(path: string): Promise<string>;
}

const TEXT: FileType = { format: "text", read: readText };
const MARKDOWN: FileType = { format: "markdown", read: readText };

export const FILE_TYPES: Record<string, FileType | undefined> = {
  ".txt": TEXT,
  ".text": TEXT,
  ".md": MARKDOWN,
  ".markdown": MARKDOWN,
  ".docx": { format: "text", read: readWordFile },
};

export const fileTypeOf = (path: string) => FILE_TYPES[extname(path).toLowerCase()];

/** Reads one file. Offsets in questions refer to the `text` that this returns. */
export async function readDocument(path: string): Promise<SourceDocument> {
  const stats = await stat(path).catch(() => {
    throw new HopsmithError("bad-input", `${path} does not exist or cannot be reached. Check the path.`);
  });
  const refuse = (why: string) => new HopsmithError("bad-input", `${path} ${why}`);
  if (stats.isDirectory()) throw refuse("is a folder. Name one file in it.");
  if (stats.size > LARGEST_FILE_MB * 2 ** 20)
    throw refuse(`is over ${LARGEST_FILE_MB} MB. Split it into smaller files.`);
  const type = extname(path) === "" ? TEXT : fileTypeOf(path);
  if (!type)
    throw refuse(`is not of a type that hopsmith reads. Save it as ${Object.keys(FILE_TYPES).join(", ")}.`);

  const content = await type.read(path).catch((error) => {
    throw refuse(`could not be read (${messageOf(error)}). Check that it opens, and is what its name says.`);
  });
  return documentFromText(path, content, type.format);
}

export function documentFromText(source: string, content: string, format: Format): SourceDocument {
  const parse: (content: string) => ParsedText = format === "markdown" ? parseMarkdown : parsePlainText;
  const { text, blocks } = parse(normalised(content));
  if (!text) throw new HopsmithError("bad-input", `${source} has no text in it. Give a document with prose.`);
  return { source, text, blocks, hash: sha256(text) };
}

/** Makes what looks the same be the same. Control characters go, as they could drive a terminal. */
function normalised(content: string): string {
  return content
    .normalize("NFC")
    .replace(/\r\n?|[\f\v\u0085\u2028\u2029]/g, "\n")
    .replace(/[^\P{Cc}\n\t]|[\u00ad\u200b\ufeff]/gu, "")
    .replace(/\p{Zs}/gu, " ");
}

async function readWordFile(path: string): Promise<string> {
  const { DocxLoader } = await import("@langchain/community/document_loaders/fs/docx");
  return (await new DocxLoader(path).load()).map((part) => part.pageContent).join("\n\n");
}
