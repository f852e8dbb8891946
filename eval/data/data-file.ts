import { stat } from "node:fs/promises";
import { HopsmithError, messageOf } from "../../src/errors.js";
import { readText } from "../../src/read-text.js";

/** A record that has not been checked yet, with what it takes to point a user at it. */
export interface RawRecord<Value = unknown> {
  path: string;
  /** Such as "line 3" or "record 3". */
  place: string;
  value: Value;
}

/** The text of a file, which is never blank. */
export async function readDataFile(path: string): Promise<string> {
  const refuse = (why: string) => new HopsmithError("bad-input", `${path} ${why}`);
  const stats = await stat(path).catch(() => {
    throw refuse("does not exist or cannot be reached; check the path.");
  });
  if (stats.isDirectory()) throw refuse("is a folder; name one file in it.");
  const text =
    stats.size === 0
      ? ""
      : await readText(path).catch((error) => {
          throw refuse(`could not be read (${messageOf(error)}); check that it opens as text.`);
        });
  if (text.trim() === "") throw noRecords(path);
  return text;
}

export function noRecords(path: string): HopsmithError {
  return new HopsmithError("bad-input", `${path} is empty; give a file with at least one record.`);
}

/** The lines that are not blank, numbered as an editor shows them. */
export function linesOf(path: string, text: string): RawRecord<string>[] {
  return text
    .split(/\r\n?|\n/)
    .map((value, index) => ({ path, place: `line ${index + 1}`, value }))
    .filter(({ value }) => value.trim() !== "");
}
