import { z } from "zod";
import type { Extraction } from "../metrics/carb.js";
import { checkRecord } from "./check-record.js";
import { linesOf, readDataFile } from "./data-file.js";
import { filledText } from "./fields.js";

/** Marks who claims a gold tuple, or on what condition it holds. CaRB does not score this. */
const CONTEXT_MARK = "C: ";

/** OpenIE 5 prints each part of a tuple as `Kind(text,List(offsets))`. */
const PART = /\w+\((.*?),List\(/g;

/** The relation may be blank, as it is in a few tuples of CaRB's test set. */
const goldRow = z.object({ sentence: filledText, relation: z.string(), args: z.array(z.string()) });

const parts = z
  .string()
  .refine((cell) => cell === "" || cell.search(PART) === 0, "should have the form Kind(text,List(offsets))")
  .transform((cell) => Array.from(cell.matchAll(PART), ([, text = ""]) => text));

const openIeRow = z.object({
  confidence: filledText.transform(Number).pipe(z.number()),
  context: parts,
  subject: parts,
  relation: parts,
  objects: parts,
  sentence: filledText,
});

/** Reads CaRB's gold tuples: a sentence, a relation and its arguments on each line, with tabs between. */
export async function readCarbGold(path: string): Promise<Extraction[]> {
  return linesOf(path, await readDataFile(path)).map((line) => {
    const [sentence, relation, ...cells] = line.value.trimEnd().split("\t");
    const args = cells.filter((cell) => !cell.includes(CONTEXT_MARK)).map((cell) => cell.trim());
    const value = { sentence: sentence?.trim(), relation: relation?.trim(), args };
    return checkRecord({ ...line, value }, goldRow);
  });
}

/** Reads OpenIE 5's tab-separated output. As in CaRB, a tuple that lacks one of its three parts is dropped. */
export async function readOpenIe5(path: string): Promise<Extraction[]> {
  return linesOf(path, await readDataFile(path)).flatMap((line) => {
    const [confidence, context, subject, relation, objects, sentence] = line.value.trimEnd().split("\t");
    const value = { confidence, context, subject, relation, objects, sentence };
    return toExtraction(checkRecord({ ...line, value }, openIeRow)) ?? [];
  });
}

function toExtraction(row: z.output<typeof openIeRow>): Extraction | undefined {
  const { sentence, confidence, objects } = row;
  const [context = ""] = row.context;
  const [subject] = row.subject;
  const [relation] = row.relation;
  if (subject === undefined || relation === undefined || objects.length === 0) return undefined;
  // CaRB puts the context before the subject, unless it only repeats how the tuple begins.
  const first = `${subject} ${relation}`.startsWith(context) ? subject : `${context} ${subject}`;
  return { sentence, relation, args: [first, ...objects], confidence };
}
