import { z } from "zod";
import { present } from "../../src/collections.js";
import { filledText, position } from "./fields.js";
import { evidenceFrom, type MultiHopRecord } from "./multi-hop-record.js";

const HOPS = 2;

const sentences = z.array(z.string());
const titles = z.array(z.string());
const commonFields = { question: filledText, answer: filledText, type: z.string().nullish() };

const official = z.object({
  _id: filledText,
  ...commonFields,
  context: z.array(z.tuple([z.string(), sentences], "should be a title and its list of sentences")),
  supporting_facts: z.array(z.tuple([z.string(), position], "should be a title and a sentence number")),
});

const columns = z.object({
  id: filledText,
  ...commonFields,
  context: z
    .object({ title: titles, sentences: z.array(sentences) })
    .refine((lists) => lists.title.length === lists.sentences.length, oneForEachTitle("sentences"))
    .transform((lists) => withTitles(lists.title, lists.sentences)),
  supporting_facts: z
    .object({ title: titles, sent_id: z.array(position) })
    .refine((lists) => lists.title.length === lists.sent_id.length, oneForEachTitle("sent_id"))
    .transform((lists) => withTitles(lists.title, lists.sent_id)),
});

export const hotpotQaOfficial = official.transform(toRecord);

/** Hugging Face turns each list of pairs into two parallel lists. */
export const hotpotQaColumns = columns.transform(({ id, ...rest }) => toRecord({ _id: id, ...rest }));

function oneForEachTitle(column: string) {
  return { path: [column], error: "should have one entry for each title" };
}

function withTitles<T>(names: string[], values: T[]): [string, T][] {
  return values.map((value, index) => [present(names[index], "a title"), value]);
}

function toRecord(record: z.output<typeof official>): MultiHopRecord {
  const sentencesOf = new Map(record.context);
  const supportingTitles = new Set(record.supporting_facts.map(([title]) => title));
  return {
    dataSet: "HotpotQA",
    id: record._id,
    question: record.question,
    answer: record.answer,
    answerAliases: [],
    hops: HOPS,
    type: record.type ?? undefined,
    paragraphs: record.context.map(([title, sentences]) => ({
      title,
      sentences,
      isSupporting: supportingTitles.has(title),
    })),
    evidence: record.supporting_facts.flatMap(([title, index]) => {
      // The official files cite a few sentences that their paragraphs do not have.
      const sentence = sentencesOf.get(title)?.[index];
      return sentence === undefined ? [] : [evidenceFrom(title, sentence)];
    }),
  };
}
