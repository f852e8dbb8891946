import { readFile } from "node:fs/promises";
import { DocxLoader } from "@langchain/community/document_loaders/fs/docx";
import { unzipSync } from "fflate";
import { LARGEST_UNZIPPED_MB } from "../limits.js";

/** The text of a Word file's paragraphs. */
export async function readWordFile(path: string): Promise<string> {
  const bytes = await readFile(path);
  // Word wraps an encrypted file in its old container, which begins so.
  if (bytes.toString("hex", 0, 4) === "d0cf11e0") throw new Error("it is encrypted, or in Word's old format");
  let unzipped = 0;
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (/\.(?:xml|rels)$/i.test(name)) unzipped += originalSize;
      return false;
    },
  });
  if (unzipped > LARGEST_UNZIPPED_MB * 2 ** 20)
    throw new Error(`its text unzips to over ${LARGEST_UNZIPPED_MB} MB`);
  return (await new DocxLoader(path).load()).map((part) => part.pageContent).join("\n\n");
}
