import { z } from "zod";
import type { FactText } from "../graph/types.js";

/** Users' text cannot start a line or a field of its own in a prompt. */
export const oneLine = (text: string) => text.replace(/\s+/g, " ").replaceAll("|", "/");

export function factLine({ subject, relation, object, qualifier }: FactText): string {
  return [subject, relation, object, ...(qualifier ? [qualifier] : [])].map(oneLine).join(" | ");
}

/** Reads back what `factLine` writes. */
export const factLineSchema = z.string().transform((line, context): FactText => {
  const fields = line.split("|").map((field) => field.trim());
  const [subject, relation, object, qualifier = null] = fields;
  if (subject && relation && object && qualifier !== "" && fields.length <= 4)
    return { subject, relation, object, qualifier };
  context.addIssue('should have the form "subject | relation | object", with a qualifier after that or none');
  return z.NEVER;
});
