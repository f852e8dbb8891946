import type { z } from "zod";
import { checkRecord } from "./check-record.js";
import { hotpotQaColumns, hotpotQaOfficial } from "./hotpotqa.js";
import type { MultiHopRecord } from "./multi-hop-record.js";
import { musique } from "./musique.js";
import { readRawRecords } from "./records.js";

export type { MultiHopParagraph, MultiHopRecord } from "./multi-hop-record.js";

/** Reads HotpotQA, in its official or its Hugging Face layout, or MuSiQue. */
export async function readMultiHop(path: string): Promise<MultiHopRecord[]> {
  return (await readRawRecords(path)).map((record) => checkRecord(record, layoutOf(record.value)));
}

/** A union of the layouts could only say that none fits. Choosing one first lets an error name the field. */
function layoutOf(value: unknown): z.ZodType<MultiHopRecord> {
  if (typeof value !== "object" || value === null) return hotpotQaOfficial;
  if ("paragraphs" in value || "question_decomposition" in value) return musique;
  const hasPairs = "context" in value && Array.isArray(value.context);
  return "_id" in value || hasPairs ? hotpotQaOfficial : hotpotQaColumns;
}
