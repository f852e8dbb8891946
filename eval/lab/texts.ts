import { basename } from "node:path";
import type { DocumentInput } from "../../src/documents/load.js";
import { loadDocuments } from "../../src/documents/load.js";
import { documentFromText } from "../../src/documents/read-file.js";
import type { SourceDocument } from "../../src/documents/types.js";
import { HopsmithError } from "../../src/errors.js";
import { type MultiHopRecord, readMultiHop } from "../data/multi-hop.js";
import type { Lab } from "./lab.js";

/** Something to make questions from. A `context` is the few paragraphs behind one record of a data set. */
export interface Text {
  kind: "document" | "context";
  input: DocumentInput;
  document: SourceDocument;
}

export interface TextOptions {
  /** Files or folders. Each file is a text of its own. */
  documents?: string[] | undefined;
  /** HotpotQA or MuSiQue files. */
  data?: string[] | undefined;
  /** Records of each data file whose contexts are used. Default: the experiment's limit. */
  contexts?: number | undefined;
}

export interface DataSet {
  name: string;
  /** In the seed's order. */
  records: MultiHopRecord[];
}

export async function readDataSet(lab: Lab, path: string): Promise<DataSet> {
  const records = lab.shuffled(await readMultiHop(path), ({ id }) => id);
  await lab.noteFile(path);
  return { name: `${records[0]?.dataSet} ${basename(path)}`, records };
}

/** The documents, and the contexts of each data file's first `contexts` records. */
export async function readTexts(lab: Lab, { documents = [], data = [], contexts = lab.limit }: TextOptions) {
  if (documents.length + data.length === 0)
    throw new HopsmithError("bad-option", "Give documents, or a HotpotQA or MuSiQue file with --data.");
  const dataSets: DataSet[] = [];
  for (const path of data) dataSets.push(await readDataSet(lab, path));
  const files = documents.length > 0 ? await loadDocuments(documents, lab.options) : [];
  for (const { source, hash } of files) lab.used.data.push({ path: source, sha256: hash });
  const texts: Text[] = [
    ...files.map((document): Text => ({ kind: "document", input: document.source, document })),
    ...dataSets.flatMap(({ records }) =>
      records.slice(0, contexts).flatMap((record) => contextOf(record) ?? []),
    ),
  ];
  return { texts, dataSets };
}

/** The record's supporting paragraphs, as in the paper. A record may have none. */
export function contextOf({ id, paragraphs }: MultiHopRecord): Text | undefined {
  const supporting = paragraphs.filter(
    ({ isSupporting, sentences }) => isSupporting && /\S/.test(sentences.join("")),
  );
  return supporting.length > 0 ? textOf(id, supporting) : undefined;
}

export function textOf(source: string, paragraphs: { title: string; sentences: string[] }[]): Text {
  // As Markdown, so that the titles are headings; escaped, so that nothing else is markup.
  const plain = (text: string) =>
    text
      .trim()
      .replace(/\s+/g, " ")
      .replace(/[!-/:-@[-`{-~]/g, "\\$&");
  const text = paragraphs
    .map(({ title, sentences }) => `# ${plain(title)}\n\n${plain(sentences.join(" "))}`)
    .join("\n\n");
  return {
    kind: "context",
    input: { source, text, format: "markdown" },
    document: documentFromText(source, text, "markdown"),
  };
}
