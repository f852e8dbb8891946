import type { z } from "zod";
import { HopsmithError, messageOf } from "../../src/errors.js";
import { checkRecord } from "./check-record.js";
import { linesOf, noRecords, type RawRecord, readDataFile } from "./data-file.js";

/** Reads a JSON array or JSON Lines, whatever the file's name, and checks each record against `schema`. */
export async function readRecords<T>(path: string, schema: z.ZodType<T>): Promise<T[]> {
  return (await readRawRecords(path)).map((record) => checkRecord(record, schema));
}

export async function readRawRecords(path: string): Promise<RawRecord[]> {
  const text = await readDataFile(path);
  return /^\s*\[/.test(text) ? parseArray(path, text) : linesOf(path, text).map(parseLine);
}

function parseArray(path: string, text: string): RawRecord[] {
  let values: unknown[];
  try {
    values = JSON.parse(text);
  } catch (error) {
    throw notJson(`${path} is not valid JSON${whereParsingFailed(text, error)}`, error);
  }
  if (values.length === 0) throw noRecords(path);
  return values.map((value, index) => ({ path, place: `record ${index + 1}`, value }));
}

function parseLine({ path, place, value }: RawRecord<string>): RawRecord {
  try {
    return { path, place, value: JSON.parse(value) };
  } catch (error) {
    throw notJson(`In ${path}, ${place} is not valid JSON`, error);
  }
}

/** Node gives an offset for most faults. For the rest, its message quotes the text around the fault. */
function whereParsingFailed(text: string, error: unknown): string {
  const offset = /at position (\d+)/.exec(messageOf(error))?.[1];
  return offset ? ` at line ${text.slice(0, Number(offset)).split("\n").length}` : "";
}

function notJson(problem: string, cause: unknown): HopsmithError {
  // The quoted text may hold line breaks, or control characters that could drive a terminal.
  const reason = messageOf(cause).replace(/[\s\p{Cc}]+/gu, " ");
  const advice = "correct it so that the file is one JSON array, or has one JSON object a line";
  return new HopsmithError("bad-input", `${problem} (${reason}); ${advice}.`, { cause });
}
