import { z } from "zod";
import { filledList, filledText, position } from "./fields.js";
import { evidenceFrom, type MultiHopRecord } from "./multi-hop-record.js";

const paragraph = z.object({
  idx: position,
  title: z.string(),
  paragraph_text: z.string(),
  is_supporting: z.boolean(),
});

export const musique = z
  .object({
    id: filledText,
    question: filledText,
    answer: filledText,
    answer_aliases: z.array(z.string()).default([]),
    paragraphs: z.array(paragraph),
    // MuSiQue-Full makes a question unanswerable by taking a step's paragraph away, which leaves null.
    question_decomposition: filledList(z.object({ paragraph_support_idx: position.nullable() })),
  })
  .transform((record, context): MultiHopRecord => {
    const evidence = record.question_decomposition.flatMap(({ paragraph_support_idx: wanted }, step) => {
      if (wanted === null) return [];
      const support = record.paragraphs.find(({ idx }) => idx === wanted);
      if (support) return [evidenceFrom(support.title, support.paragraph_text)];
      context.addIssue({
        code: "custom",
        path: ["question_decomposition", step, "paragraph_support_idx"],
        message: `is ${wanted}, which is not the idx of any paragraph`,
      });
      return [];
    });
    return {
      dataSet: "MuSiQue",
      id: record.id,
      question: record.question,
      answer: record.answer,
      answerAliases: record.answer_aliases,
      hops: record.question_decomposition.length,
      type: undefined,
      paragraphs: record.paragraphs.map(({ title, paragraph_text, is_supporting }) => ({
        title,
        sentences: [paragraph_text],
        isSupporting: is_supporting,
      })),
      evidence,
    };
  });
