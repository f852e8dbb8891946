import { groupBy, present, remember, sortBy } from "../../src/collections.js";
import { Corpus } from "../../src/documents/corpus.js";
import { MOST_HOPS } from "../../src/limits.js";
import type { ModelChoice } from "../../src/llm/open-model.js";
import type { Question } from "../../src/question.js";
import { chatReader, extractiveReader, type Reader } from "../baselines/readers.js";
import { runExperiment } from "../lab/experiment.js";
import { type GeneratorOptions, openGenerator, TEXTS_AT_ONCE } from "../lab/generator.js";
import type { Lab } from "../lab/lab.js";
import { type DataSet, readTexts, type Text, type TextOptions } from "../lab/texts.js";
import { toolPath } from "../lab/tools.js";
import { bestAnswerScores } from "../metrics/answers.js";
import { itemOf } from "../ratings/items.js";
import { publishItems, type RatedOptions } from "../ratings/report.js";
import { hopsLabel } from "../ratings/tables.js";
import type { Results, Table } from "../report/results.js";
import { mean, share } from "../statistics.js";
import { type Exam, examOfQuestion, examOfRecord } from "./exam.js";

export interface ControlOptions extends RatedOptions, TextOptions, GeneratorOptions {
  /** The chat reader. Default: SmolLM2-1.7B-Instruct, from `eval/setup.sh`. */
  baselineModel?: ModelChoice | undefined;
}

interface Made {
  question: Question;
  text: Text;
}

interface Paper {
  source: string;
  hops: number;
  exam: Exam;
}

const ALL_HOPS = Array.from({ length: MOST_HOPS }, (_, index) => index + 1);

const CONDITIONS = {
  "full evidence": (exam: Exam) => exam.fullText,
  "one withheld": (exam: Exam) => exam.withheldText,
  "closed-book": () => "",
};

/**
 * The paper's sections 5.3 and 5.5: do more hops make a question harder?
 * `limit` counts our questions at each hop count, and each data file's own questions.
 */
export function evaluateControl({ limit = 100, ...options }: ControlOptions): Promise<Results> {
  return runExperiment("control", { ...options, limit }, async (lab) => {
    const { texts, dataSets } = await readTexts(lab, options);
    const readers = [
      extractiveReader(lab),
      await chatReader(lab, options.baselineModel ?? toolPath("baselineModel")),
    ];
    const made = await makeQuestions(lab, texts, options);
    const papers = [
      ...ourPapers(made, lab.seed),
      ...dataSets.flatMap((dataSet) => theirPapers(dataSet, lab)),
    ];

    const readerTables = [];
    for (const reader of readers) readerTables.push(...(await examine(reader, papers)));
    const { tables } = await publishItems(
      lab,
      made.map(({ question, text }) => itemOf("hopsmith", question, text)),
      options,
    );
    return [supplyTable(made, limit), ...readerTables, ...tables];
  });
}

/** Half from whole documents and half from contexts, where both are given. Neither fills the other's gap. */
async function makeQuestions(lab: Lab, texts: Text[], options: GeneratorOptions): Promise<Made[]> {
  await using generator = await openGenerator(lab, options);
  const byKind = groupBy(texts, ({ kind }) => kind);
  const wanted = Math.ceil(lab.limit / byKind.size);
  const chosen: Made[] = [];
  for (const [kind, group] of byKind) {
    // Some documents give fewer than their share, so each is asked for twice that.
    const count = kind === "context" ? 1 : Math.min(wanted, Math.ceil((2 * wanted) / group.length));
    const made = await lab.map(
      `Writing questions from each ${kind}`,
      group,
      kind === "context" ? TEXTS_AT_ONCE : 2,
      async (text) => {
        const { questions } = await generator.runOnce(text, { hops: ALL_HOPS, count });
        return questions.map((question) => ({ question, text }));
      },
    );
    const shuffled = lab.shuffled(made.flat(), ({ question }) => question.id);
    for (const ofHops of groupBy(shuffled, ({ question }) => question.hops).values())
      chosen.push(...ofHops.slice(0, wanted));
  }
  return sortBy(chosen, ({ question }) => question.hops);
}

function ourPapers(made: Made[], seed: number): Paper[] {
  const corpora = new Map<Text, Corpus>();
  return made.map(({ question, text }) => {
    const corpus = remember(corpora, text, () => new Corpus([text.document]));
    return { source: "hopsmith", hops: question.hops, exam: examOfQuestion(question, corpus, seed) };
  });
}

function theirPapers({ name, records }: DataSet, { limit, seed }: Lab): Paper[] {
  const chosen = sortBy(records.slice(0, limit), ({ hops }) => hops);
  return chosen.map((record) => ({ source: name, hops: record.hops, exam: examOfRecord(record, seed) }));
}

async function examine(reader: Reader, papers: Paper[]): Promise<Table[]> {
  const conditions = Object.entries(CONDITIONS).filter(
    ([name]) => !reader.needsText || name !== "closed-book",
  );
  const answers = await reader.answer(
    papers.map(({ exam }) =>
      conditions.map(([, textOf]) => ({ question: exam.question, text: textOf(exam) })),
    ),
  );
  const marked = papers.map((paper, index) => {
    const given = present(answers[index], "a question's answers");
    return { ...paper, given, scores: given.map((answer) => bestAnswerScores(answer, paper.exam.answers)) };
  });

  const rows = [...groupBy(marked, ({ source, hops }) => `${source} ${hops}`).values()].map((group) => {
    const { source, hops } = present(group[0], "a paper");
    const columns = conditions.flatMap(([name], condition) => [
      [`EM, ${name}`, share(group, ({ scores }) => scores[condition]?.em ?? false)],
      [`F1, ${name}`, mean(group, ({ scores }) => scores[condition]?.f1 ?? 0)],
    ]);
    const loss = mean(group, ({ scores: [full, withheld] }) => (full?.f1 ?? 0) - (withheld?.f1 ?? 0));
    return {
      questions: source,
      hops: hopsLabel(hops),
      n: group.length,
      ...Object.fromEntries(columns),
      "F1 lost by withholding": loss,
    };
  });
  const listed = marked.map(({ source, hops, exam, given }) => ({
    questions: source,
    hops,
    question: exam.question,
    answer: exam.answers[0] ?? "",
    ...Object.fromEntries(conditions.map(([name], condition) => [name, given[condition] ?? ""])),
  }));
  return [
    {
      title: `The ${reader.name} reader, by hops`,
      note: "The evidence is shown among the four other sentences most like the question. One piece of it, drawn by the seed, is withheld: a sentence, or for MuSiQue a paragraph.",
      plot: conditions.map(([name]) => `F1, ${name}`),
      rows,
    },
    { title: `What the ${reader.name} reader answered`, isListing: true, rows: listed },
  ];
}

function supplyTable(made: Made[], wanted: number): Table {
  const count = (hops: number, kind: Text["kind"]) =>
    made.filter(({ question, text }) => question.hops === hops && text.kind === kind).length;
  return {
    title: "Questions made",
    note: "Hops found are counted by raters: draw a sample of this folder, and run again with --ratings.",
    rows: ALL_HOPS.map((hops) => ({
      asked: hopsLabel(hops),
      wanted,
      "from documents": count(hops, "document"),
      "from contexts": count(hops, "context"),
    })),
  };
}
