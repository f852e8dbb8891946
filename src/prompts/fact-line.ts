import type { FactText } from "../graph/types.js";

/** Users' text cannot start a line or a field of its own in a prompt. */
export const oneLine = (text: string) => text.replace(/\s+/g, " ").replaceAll("|", "/");

export function factLine({ subject, relation, object, qualifier }: FactText): string {
  return [subject, relation, object, ...(qualifier ? [qualifier] : [])].map(oneLine).join(" | ");
}
