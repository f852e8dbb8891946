import { z } from "zod";
import { readerText } from "../../src/chains/excerpts.js";
import { groupBy, present } from "../../src/collections.js";
import { decompositionSchema } from "../../src/prompts/decompose.js";
import { checkRecord } from "../data/check-record.js";
import { filledList, filledText } from "../data/fields.js";
import { labelledFact, labelledPassage } from "../data/labelled.js";
import { readRawRecords } from "../data/records.js";
import {
  classifyLesson,
  decomposeLesson,
  factsLessons,
  type Lesson,
  ladderLessons,
  readLesson,
  wordingLesson,
} from "./lessons.js";

const step = z.object({
  type: z.enum(["initial", "bridge", "intersection"]),
  parent: filledText,
  question: filledText,
});

const passageSchema = labelledPassage
  .safeExtend({
    types: z.record(z.string(), filledText).default({}),
    wordings: z
      .array(
        z.object({
          fact: filledText,
          parent: filledText,
          question: filledText.nullable(),
          description: filledText.nullable(),
        }),
      )
      .default([]),
    readings: z.array(z.object({ question: filledText, answers: z.array(filledText) })).default([]),
    chains: z.array(z.object({ steps: z.array(step.extend({ fact: filledText })) })).default([]),
  })
  .refine(
    ({ facts, wordings, chains }) =>
      [...wordings, ...chains.flatMap(({ steps }) => steps)].every(({ fact }) =>
        facts.some(({ id }) => id === fact),
      ),
    "has a wording or a step whose fact is not among its facts",
  );

const questionSchema = z.object({
  question: filledText,
  steps: filledList(
    step.extend({
      fact: labelledFact.omit({ id: true, sentence: true }),
      classNoun: filledText.nullish().transform((noun) => noun ?? undefined),
      evidence: z.object({ text: filledText }),
    }),
  ),
});

const squadSchema = z.object({
  context: filledText,
  question: filledText,
  answers: z.union([
    z.object({ text: z.array(filledText) }).transform(({ text }) => text),
    z.array(z.object({ text: filledText })).transform((answers) => answers.map(({ text }) => text)),
  ]),
});

/**
 * The lessons in a file of labelled passages, of hopsmith's questions, of decompositions, or of SQuAD 2.0 records.
 * Those from one text come as a group, to be learnt together.
 */
export async function readLessons(path: string): Promise<Lesson[][]> {
  const records = await readRawRecords(path);
  const isOf = (field: string) => field in Object(records[0]?.value);
  const checked = <T>(schema: z.ZodType<T>) => records.map((record) => checkRecord(record, schema));

  if (isOf("steps")) return checked(questionSchema).map(questionLessons);
  if (isOf("parts"))
    return checked(z.object({ question: filledText }).and(decompositionSchema)).map((record) => [
      decomposeLesson(record.question, record),
    ]);
  if (!isOf("context")) return checked(passageSchema).flatMap(passageLessons);
  return [...groupBy(checked(squadSchema), ({ context }) => context).values()].map((group) =>
    group.map(({ context, question, answers }) => readLesson(context, question, answers.slice(0, 1))),
  );
}

/** The top rung is the question as its owner left it, edits and all. */
function questionLessons({ question, steps }: z.output<typeof questionSchema>): Lesson[] {
  return ladderLessons(
    steps.map((step) => ({
      ...step,
      sentence: step.evidence.text,
      question: step === steps.at(-1) ? question : step.question,
    })),
  );
}

function passageLessons(passage: z.output<typeof passageSchema>): Lesson[][] {
  const { paragraphs, facts, types, wordings, readings, chains } = passage;
  const sentences = paragraphs.flatMap((paragraph) =>
    paragraph.sentences.map((sentence) => ({ paragraph, sentence })),
  );
  const stated = sentences.map((entry, index) => ({
    ...entry,
    facts: facts.filter(({ sentence }) => sentence === index),
  }));
  const clueOf = (id: string, parent: string) => {
    const fact = present(
      facts.find((known) => known.id === id),
      "a labelled fact",
    );
    return { fact, parent, classNoun: types[parent], sentence: sentences[fact.sentence]?.sentence ?? "" };
  };
  const text = readerText(paragraphs);

  return [
    ...[...groupBy(stated, ({ paragraph }) => paragraph)].map(([{ title }, own]) => factsLessons(title, own)),
    // A text is costly to learn from, so the class nouns are taught only where it is read anyway.
    readings.length === 0
      ? []
      : [
          ...readings.map(({ question, answers }) => readLesson(text, question, answers)),
          ...Object.entries(types).map(([name, classNoun]) => classifyLesson(text, name, classNoun)),
        ],
    wordings.flatMap(({ fact, parent, question, description }) => [
      ...(question ? [wordingLesson("initial", clueOf(fact, parent), question)] : []),
      ...(description ? [wordingLesson("describe", clueOf(fact, parent), description)] : []),
    ]),
    // A chain's wordings may borrow from their sentences, which only the rewriter is shown.
    ...chains.map(({ steps }) =>
      ladderLessons(steps.map((step) => ({ ...step, ...clueOf(step.fact, step.parent) }))).filter(
        ({ task }) => task === "rewrite",
      ),
    ),
  ].filter((group) => group.length > 0);
}
