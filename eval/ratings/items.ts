import { existsSync } from "node:fs";
import { mkdir, readFile, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { remember } from "../../src/collections.js";
import { readDocument } from "../../src/documents/read-file.js";
import { HopsmithError } from "../../src/errors.js";
import { contentId, sha256 } from "../../src/hash.js";
import { QUESTION_VERSION } from "../../src/question.js";
import { filledList, filledText } from "../data/fields.js";
import { readRecords } from "../data/records.js";

const ITEMS_FILE = "questions.jsonl";

/** Raise this when a stored item or sample would no longer be read the same way. */
export const ITEMS_VERSION = 1;

/** What a rater sees. The form of `document` keeps it inside the folder. */
export const shownSchema = z.object({
  version: z.literal(ITEMS_VERSION),
  id: filledText,
  document: z.string().regex(/^documents\/[\da-f]+\.txt$/, "should name a file in documents/"),
  question: z.string(),
  answer: z.string(),
});

const itemSchema = shownSchema.extend({
  system: filledText,
  /** Null for a system that takes no hop count and promises only "several". */
  hops: z.int().nullable(),
  kind: z.enum(["document", "context"]),
  /** Null for a system that makes no such claim. */
  guessProof: z.boolean().nullable(),
});

type WithText<T> = T & { text: string };
export type ShownItem = WithText<z.output<typeof shownSchema>>;

/** A question that some system made, with the text that it was made from. */
export type Item = WithText<z.output<typeof itemSchema>>;

type Made = Pick<Item, "question" | "answer" | "hops"> & { guessProof?: boolean };

/** The id says nothing of the system, and is the same wherever the question turns up, so ratings carry over. */
export function itemOf(
  system: string,
  made: Made,
  source: { kind: Item["kind"]; document: { text: string } },
): Item {
  const { question, answer, hops, guessProof = null } = made;
  const { text } = source.document;
  const document = `documents/${sha256(text).slice(0, 12)}.txt`;
  const id = contentId(question, answer, document);
  return {
    version: ITEMS_VERSION,
    id,
    system,
    hops,
    kind: source.kind,
    document,
    question,
    answer,
    guessProof,
    text,
  };
}

/** Writes a line an item, and each text once beside them. */
export async function writeItems(folder: string, items: ShownItem[], file = ITEMS_FILE): Promise<void> {
  await mkdir(join(folder, "documents"), { recursive: true });
  for (const [document, text] of new Map(items.map((item) => [item.document, item.text])))
    await writeFile(join(folder, document), text);
  await writeFile(
    join(folder, file),
    items.map(({ text: _, ...item }) => `${JSON.stringify(item)}\n`).join(""),
  );
}

export async function readWithTexts<T extends { document: string }>(
  folder: string,
  file: string,
  schema: z.ZodType<T>,
): Promise<WithText<T>[]> {
  const texts = new Map<string, Promise<string>>();
  const items = [];
  for (const item of await readRecords(join(folder, file), schema)) {
    const path = join(folder, item.document);
    if (!existsSync(path))
      throw new HopsmithError("bad-input", `${path} is missing. Run the command that made ${folder} again.`);
    items.push({ ...item, text: await remember(texts, path, () => readFile(path, "utf8")) });
  }
  return items;
}

/** `run` is the folder of an experiment, or a file of questions from `generate`. */
export async function readItems(run: string): Promise<Item[]> {
  const isFolder = (await stat(run).catch(() => undefined))?.isDirectory();
  return isFolder ? readWithTexts(run, ITEMS_FILE, itemSchema) : readGenerated(run);
}

const generatedSchema = z.object({
  version: z.literal(QUESTION_VERSION),
  question: filledText,
  answer: filledText,
  hops: z.int(),
  guessProof: z.boolean(),
  sources: filledList(z.object({ source: filledText, sha256: filledText })),
});

async function readGenerated(path: string): Promise<Item[]> {
  const documents = new Map<string, ReturnType<typeof readDocument>>();
  const items = [];
  for (const question of await readRecords(path, generatedSchema)) {
    const texts = [];
    for (const { source, sha256 } of question.sources) {
      const { text, hash } = await remember(documents, source, () => readDocument(source));
      if (hash !== sha256)
        throw new HopsmithError(
          "bad-input",
          `${source} has changed since ${path} was made. Generate the questions again.`,
        );
      texts.push(text);
    }
    items.push(itemOf("hopsmith", question, { kind: "document", document: { text: texts.join("\n\n") } }));
  }
  return items;
}
