import type { RunnableConfig } from "@langchain/core/runnables";
import { readerText } from "../../src/chains/excerpts.js";
import type { Stages } from "../../src/chains/stages.js";
import { assembleQuestion, planSteps } from "../../src/chains/steps.js";
import { present, unique } from "../../src/collections.js";
import { hasPhrase } from "../../src/documents/phrases.js";
import { clueKey } from "../../src/graph/clues.js";
import { unlessFaulty } from "../../src/llm/reply-error.js";
import { type Decomposition, decomposePrompt, FIRST_ANSWER } from "../../src/prompts/decompose.js";
import type { Question } from "../../src/question.js";
import type { MultiHopRecord } from "../data/multi-hop.js";
import { contextOf } from "../lab/texts.js";
import { answerF1 } from "../metrics/answers.js";
import { type Edge, LocalGraph, SAME_NAME } from "./local-graph.js";
import { bestMatch } from "./match.js";

export const DROP_REASONS = {
  "other-type": "neither a bridge nor an intersection",
  "no-context": "no supporting paragraph",
  "no-first-fact": "no fact in the local graph leads to the answer",
  "no-second-fact": "no fact from another sentence fits the rest of the question",
  "no-first-question": "no one-hop question names the first fact's other argument",
} as const;

/** A stored question, whose source is the record's context. */
export interface DatasetRow extends Question {
  record: {
    id: string;
    answer: string;
    subQuestions: string[];
    /** The reader's answers to the first sub-question, and to Q1. */
    subAnswers: (string | null)[];
    /** Q1 is a sub-question if the reader finds the gold answer to it, and is otherwise written from its fact. */
    firstQuestionFrom: "decomposition" | "fact";
    text: string;
  };
}

export type RecordOutcome = { record: MultiHopRecord; decomposition?: Decomposition } & (
  | { row: DatasetRow }
  | { dropped: keyof typeof DROP_REASONS }
);

/** The paper's Algorithm 2, for one record. */
export async function rowOf(
  record: MultiHopRecord,
  stages: Stages,
  config: RunnableConfig,
): Promise<RecordOutcome> {
  const { id, question, answer } = record;
  if (record.type === "comparison" || /^(?:yes|no)$/i.test(answer)) return { record, dropped: "other-type" };
  const text = contextOf(record);
  if (!text) return { record, dropped: "no-context" };
  const decomposition = await unlessFaulty(stages.ask(decomposePrompt(question), 0, config));
  if (decomposition?.type === "other") return { record, decomposition, dropped: "other-type" };

  const evidence = readerText([{ title: "", sentences: record.evidence }]);
  const answerTo = async (question: string) =>
    (await unlessFaulty(stages.reader.invoke({ text: evidence, question }, config)))?.answers[0];
  const firstAnswer = decomposition && (await answerTo(decomposition.parts[0]));
  const wanted = { question, answer, type: decomposition?.type, firstAnswer };

  const local = await LocalGraph.read(record, text, stages, config);
  if (!bestMatch(local, wanted)) {
    const titles = record.paragraphs
      .filter(({ isSupporting }) => isSupporting)
      .map(({ title }) => withoutGloss(title));
    await local.lookAgain(unique([answer, ...titles, firstAnswer ?? answer]));
  }
  const match = bestMatch(local, wanted);
  if (!match)
    return {
      record,
      decomposition,
      dropped: local.edgesFrom(answer).length > 0 ? "no-second-fact" : "no-first-fact",
    };

  // The two paragraphs often spell the thing that they share in two ways.
  const { first } = match;
  const second = {
    ...clueOf(match.second),
    parent: (match.type === "bridge" ? first.child : first.parent).id,
  };
  const chain = { answer: first.parent.id, clues: [clueOf(first), second] };
  const steps = planSteps(chain, local.graph);
  const classes = await stages.classify.batch(
    steps.map(({ introduction, parent }) => ({ text: introduction, name: parent.name })),
    config,
  );

  const parts = (decomposition?.parts ?? []).map((part) =>
    part.replace(FIRST_ANSWER, () => first.child.name),
  );
  const own = parts.filter(
    (part) => hasPhrase(part, first.child.name) && !hasPhrase(part, match.second.child.name),
  );
  const answers = await Promise.all(own.map(answerTo));
  const decomposed = own.find((_, index) => answerF1(answers[index] ?? "", answer) >= SAME_NAME);
  const clue = { ...present(steps[0], "the first step"), ...classes[0], parent: first.parent.name };
  const firstQuestion = decomposed ?? (await unlessFaulty(stages.initial.invoke(clue, config)))?.question;
  if (!firstQuestion || !hasPhrase(firstQuestion, first.child.name))
    return { record, decomposition, dropped: "no-first-question" };

  const ladder = {
    questions: [firstQuestion, question],
    classNouns: classes.map(({ classNoun }) => classNoun ?? null),
  };
  const row: DatasetRow = {
    ...assembleQuestion(chain, ladder, false, local.graph),
    record: {
      id,
      answer,
      subQuestions: decomposition?.parts ?? [],
      subAnswers: [firstAnswer ?? null, (await answerTo(firstQuestion)) ?? null],
      firstQuestionFrom: decomposed ? "decomposition" : "fact",
      text: text.document.text,
    },
  };
  return { record, decomposition, row };
}

const clueOf = ({ fact, parent, child }: Edge) => ({
  fact: fact.id,
  parent: parent.id,
  child: child.id,
  key: clueKey(fact, fact.subject.entity === parent ? "subject" : "object"),
});

/** "Kiss and Tell (1945 film)" */
const withoutGloss = (title: string) => title.replace(/ \([^()]*\)$/, "");
