import { z } from "zod";
import { present } from "../../src/collections.js";
import { HopsmithError } from "../../src/errors.js";
import type { RawRecord } from "./data-file.js";

const KINDS: Record<string, string | undefined> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  tuple: "a list",
  object: "an object",
  record: "an object",
};

const id = z.union([z.string(), z.number()]).optional().catch(undefined);
const ids = z.object({ id, _id: id }).catch({});

/** Throws for the record's first fault. A schema's own messages should follow a field's name: "is blank". */
export function checkRecord<T>({ path, place, value }: RawRecord, schema: z.ZodType<T>): T {
  const result = schema.safeParse(value, { error: describeIssue });
  if (result.success) return result.data;
  const issue = present(result.error.issues[0], "the reason for refusing a record");
  const subject = issue.path.length > 0 ? `the field "${z.core.toDotPath(issue.path)}"` : "the record";
  throw new HopsmithError(
    "bad-input",
    `In ${path}, ${place}${idNote(value)}, ${subject} ${issue.message}; correct or remove that record.`,
  );
}

function idNote(value: unknown): string {
  const found = ids.parse(value);
  const name = found.id ?? found._id;
  return name === undefined ? "" : ` (id ${JSON.stringify(name)})`;
}

function describeIssue(issue: z.core.$ZodRawIssue): string {
  if (issue.input === undefined) return "is missing";
  if (issue.code === "invalid_type") return `should be ${KINDS[issue.expected] ?? issue.expected}`;
  const described = z.config().localeError?.(issue);
  return `is not valid (${typeof described === "string" ? described : (described?.message ?? issue.code)})`;
}
