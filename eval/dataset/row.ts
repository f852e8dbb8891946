import type { RunnableConfig } from "@langchain/core/runnables";
import { introductionOf, readerText } from "../../src/chains/excerpts.js";
import type { Stages } from "../../src/chains/stages.js";
import { assembleQuestion } from "../../src/chains/steps.js";
import { clueKey } from "../../src/graph/clues.js";
import { unlessFaulty } from "../../src/llm/reply-error.js";
import { type Decomposition, decomposePrompt, FIRST_ANSWER } from "../../src/prompts/decompose.js";
import type { Question } from "../../src/question.js";
import type { MultiHopRecord } from "../data/multi-hop.js";
import { contextOf } from "../lab/texts.js";
import { answerF1 } from "../metrics/answers.js";
import { type Edge, LocalGraph, SAME_NAME } from "./local-graph.js";

export const DROP_REASONS = {
  "other-type": "neither a bridge nor an intersection",
  "no-context": "no supporting paragraph",
  "not-decomposed": "the model gave no two sub-questions",
  "no-first-fact": "no fact in the local graph leads to the answer",
  "no-second-fact": "no fact from another sentence fits the other sub-question",
} as const;

/** A stored question, whose source is the record's context. */
export interface DatasetRow extends Question {
  record: { id: string; answer: string; subQuestions: string[]; subAnswers: (string | null)[]; text: string };
}

export type RecordOutcome = { record: MultiHopRecord; decomposition?: Decomposition } & (
  | { row: DatasetRow }
  | { dropped: keyof typeof DROP_REASONS }
);

type TwoParts = Exclude<Decomposition, { type: "other" }>;

/** The paper's Algorithm 2, for one record. */
export async function rowOf(
  record: MultiHopRecord,
  stages: Stages,
  config: RunnableConfig,
): Promise<RecordOutcome> {
  if (record.type === "comparison" || /^(?:yes|no)$/i.test(record.answer))
    return { record, dropped: "other-type" };
  const text = contextOf(record);
  if (!text) return { record, dropped: "no-context" };
  const decompose = (type?: TwoParts["type"]) =>
    unlessFaulty(stages.ask(decomposePrompt(record.question, type), 0, config));
  const decomposition = await decompose();
  if (!decomposition) return { record, dropped: "not-decomposed" };
  if (decomposition.type === "other") return { record, decomposition, dropped: "other-type" };

  const { document } = text;
  const local = await LocalGraph.read(record, text, stages, config);
  const evidence = readerText([{ title: "", sentences: record.evidence }]);
  const answerTo = async (question: string) =>
    (await unlessFaulty(stages.reader.invoke({ text: evidence, question }, config)))?.answers[0];

  async function attempt(split: TwoParts): Promise<RecordOutcome> {
    const firstAnswer = await answerTo(split.parts[0]);
    const titles = record.paragraphs
      .filter(({ isSupporting }) => isSupporting)
      .map(({ title }) => withoutGloss(title));
    // Where the reader fails, a bridge is nearly always the subject of one of the two paragraphs.
    const middles = [...(firstAnswer ? [firstAnswer] : []), ...titles].filter(
      (middle) => answerF1(middle, record.answer) < SAME_NAME,
    );
    const match = () =>
      split.type === "bridge"
        ? bridges(local, record.answer, middles, split)
        : intersections(local, record.answer, split);
    if (!match().some(({ second }) => second)) await local.lookAgain([record.answer, ...middles]);
    const found = match().find(({ second }) => second);
    if (!found?.second)
      return {
        record,
        decomposition: split,
        dropped: match().length > 0 ? "no-second-fact" : "no-first-fact",
      };

    const { first, second, question } = found;
    const chain = { answer: first.parent.id, clues: [first, second].map(clueOf) };
    const classes = await stages.classify.batch(
      [first, second].map(({ parent, fact }) => ({
        text: introductionOf(parent, fact, local.graph.corpus),
        name: parent.name,
      })),
      config,
    );
    const classNouns = classes.map(({ classNoun }) => classNoun ?? null);
    const subAnswers = [firstAnswer, await answerTo(split.type === "bridge" ? question : split.parts[1])];
    const row = {
      ...assembleQuestion(chain, { questions: [question, record.question], classNouns }, false, local.graph),
      record: {
        id: record.id,
        answer: record.answer,
        subQuestions: split.parts,
        subAnswers: subAnswers.map((answer) => answer ?? null),
        text: document.text,
      },
    };
    return { record, decomposition: split, row };
  }

  const outcome = await attempt(decomposition);
  if ("row" in outcome) return outcome;
  // The wording alone often leaves the type open, and then the graph decides it.
  const other = await decompose(decomposition.type === "bridge" ? "intersection" : "bridge");
  const second = other && other.type !== "other" ? await attempt(other) : outcome;
  return "row" in second ? second : outcome;
}

/** Q1, the fact that it asks about, and the fact that makes Q2 of it. */
interface Match {
  question: string;
  first: Edge;
  second: Edge | undefined;
}

function bridges(local: LocalGraph, answer: string, middles: string[], { parts }: TwoParts): Match[] {
  return middles.flatMap((middle) =>
    local.edgesFrom(answer, middle).map((first) => ({
      question: parts[1].replace(FIRST_ANSWER, () => first.child.name),
      first,
      second: local
        .edgesFrom(first.child.name, parts[0])
        .find((edge) => edge.parent === first.child && followsFrom(edge, first)),
    })),
  );
}

function intersections(local: LocalGraph, answer: string, { parts }: TwoParts): Match[] {
  return local.edgesFrom(answer, parts[0]).map((first) => ({
    question: parts[0],
    first,
    second: local
      .edgesFrom(answer, parts[1])
      .find((edge) => edge.parent === first.parent && followsFrom(edge, first)),
  }));
}

const followsFrom = (edge: Edge, first: Edge) =>
  edge.fact.sentence !== first.fact.sentence && edge.child !== first.parent && edge.child !== first.child;

const clueOf = ({ fact, parent, child }: Edge) => ({
  fact: fact.id,
  parent: parent.id,
  child: child.id,
  key: clueKey(fact, fact.subject.entity === parent ? "subject" : "object"),
});

/** "Kiss and Tell (1945 film)" */
const withoutGloss = (title: string) => title.replace(/ \([^()]*\)$/, "");
