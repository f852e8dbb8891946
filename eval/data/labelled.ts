import { z } from "zod";
import { sumBy } from "../../src/collections.js";
import { filledList, filledText, position } from "./fields.js";
import { readRecords } from "./records.js";

export const labelledFact = z.object({
  id: filledText,
  /** Counted from 0 across all the paragraphs of the passage. */
  sentence: position,
  subject: filledText,
  relation: filledText,
  object: filledText,
  qualifier: z.string().nullable().default(null),
});

export const labelledPassage = z
  .object({
    id: filledText,
    genre: z.string().optional(),
    paragraphs: filledList(z.object({ title: z.string(), sentences: z.array(z.string()) })),
    facts: z.array(labelledFact),
  })
  .superRefine(({ paragraphs, facts }, context) => {
    const count = sumBy(paragraphs, ({ sentences }) => sentences.length);
    for (const [index, { sentence }] of facts.entries()) {
      if (sentence < count) continue;
      const message = `should be less than ${count}, the number of sentences in the passage`;
      context.addIssue({ code: "custom", path: ["facts", index, "sentence"], message });
    }
  });

export type LabelledFact = z.output<typeof labelledFact>;
export type LabelledPassage = z.output<typeof labelledPassage>;

/** Reads passages with the facts that each of their sentences states. */
export function readLabelled(path: string): Promise<LabelledPassage[]> {
  return readRecords(path, labelledPassage);
}
