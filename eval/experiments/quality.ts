import { present } from "../../src/collections.js";
import { HopsmithError } from "../../src/errors.js";
import type { ModelChoice } from "../../src/llm/open-model.js";
import { DIRECT_PROMPTS, questionForAnswer } from "../baselines/direct.js";
import type { MultiHopRecord } from "../data/multi-hop.js";
import { runExperiment } from "../lab/experiment.js";
import { type Generated, type GeneratorOptions, openGenerator, TEXTS_AT_ONCE } from "../lab/generator.js";
import type { Lab } from "../lab/lab.js";
import { contextOf, readDataSet, type Text } from "../lab/texts.js";
import { toolPath } from "../lab/tools.js";
import { itemOf } from "../ratings/items.js";
import { publishItems, type RatedOptions } from "../ratings/report.js";
import type { Results, Table } from "../report/results.js";
import { share } from "../statistics.js";
import { corpusEstimates, tokenized } from "./metrics.js";

export interface QualityOptions extends RatedOptions, Pick<GeneratorOptions, "model" | "prompts"> {
  /** A HotpotQA file. */
  data: string;
  /** Writes the whole question at once. Default: SmolLM2-1.7B-Instruct, from `eval/setup.sh`. */
  baselineModel?: ModelChoice | undefined;
}

interface Case {
  record: MultiHopRecord;
  text: Text;
}

const NO_QUESTION = ["answer not in the text", "no chain to the answer", "no wording passed"] as const;

type Outcome =
  | { question: string; guessProof?: boolean }
  | { question: null; why: (typeof NO_QUESTION)[number] };

interface System {
  name: string;
  /** One for each case. */
  outcomes: Outcome[];
}

const HOPS = 2;

/** The paper's section 5.2: a question for each record's gold answer, scored against the gold question. `limit` counts records. */
export function evaluateQuality(options: QualityOptions): Promise<Results> {
  return runExperiment("quality", options, async (lab) => {
    const cases = await readCases(lab, options.data);
    const baseline = options.baselineModel ?? toolPath("baselineModel");
    const { model, prompts } = options;
    const systems = [
      await stepwise(lab, "hopsmith", cases, { model, prompts }),
      await stepwise(lab, "paper's method", cases, { model, checks: "none" }),
      await direct(lab, cases, baseline),
    ];
    const gold: System = {
      name: "gold",
      outcomes: cases.map(({ record }) => ({ question: record.question })),
    };
    const items = [...systems, gold].flatMap(({ name, outcomes }) =>
      cases.flatMap(({ record: { answer }, text }, index) => {
        const outcome = present(outcomes[index], "an outcome");
        return outcome.question === null ? [] : itemOf(name, { ...outcome, answer, hops: HOPS }, text);
      }),
    );
    const { tables } = await publishItems(lab, items, options);
    return [
      deliveryTable(systems),
      ...scoreTables(systems, cases),
      sideBySide([gold, ...systems], cases),
      ...tables,
    ];
  });
}

/** As in the paper, comparisons are left out: the method does not make them. */
async function readCases(lab: Lab, path: string): Promise<Case[]> {
  const { records } = await readDataSet(lab, path);
  const suits = ({ hops, type, answer }: MultiHopRecord) =>
    hops === HOPS && type !== "comparison" && !/^(?:yes|no)$/i.test(answer);
  const cases = records
    .filter(suits)
    .slice(0, lab.limit)
    .flatMap((record) => {
      const text = contextOf(record);
      return text ? [{ record, text }] : [];
    });
  if (cases.length > 0) return cases;
  throw new HopsmithError(
    "bad-input",
    `${path} has no two-hop bridge question with its paragraphs. Give HotpotQA's dev set.`,
  );
}

async function stepwise(lab: Lab, name: string, cases: Case[], options: GeneratorOptions): Promise<System> {
  await using generator = await openGenerator(lab, options);
  const outcomes = await lab.map(
    `Writing questions: ${name}`,
    cases,
    TEXTS_AT_ONCE,
    async ({ record: { answer }, text }) =>
      /[\p{L}\p{N}]/u.test(answer)
        ? outcomeOf(await generator.runOnce(text, { hops: HOPS, count: 1, answer }))
        : outcomeOf({ questions: [], summary: undefined }),
  );
  return { name, outcomes };
}

function outcomeOf({ questions: [made], summary }: Generated): Outcome {
  if (made) return { question: made.question, guessProof: made.guessProof };
  if (!summary?.passagesRead) return { question: null, why: "answer not in the text" };
  return {
    question: null,
    why: summary.hops[0]?.chainsTried ? "no wording passed" : "no chain to the answer",
  };
}

async function direct(lab: Lab, cases: Case[], choice: ModelChoice): Promise<System> {
  await using model = await lab.model("direct prompt", choice);
  lab.notePrompts(DIRECT_PROMPTS);
  const ask = await lab.asker(model);
  const name = "direct prompt";
  const outcomes = await lab.map(
    `Writing questions: ${name}`,
    cases,
    16,
    async ({ record, text }): Promise<Outcome> => {
      const question = await questionForAnswer(ask, text.document.text, record.answer, {
        signal: lab.signal,
      });
      return question === null ? { question, why: "no wording passed" } : { question };
    },
  );
  return { name, outcomes };
}

function deliveryTable(systems: System[]): Table {
  return {
    title: "Records that gave a question",
    plot: ["delivered"],
    rows: systems.map(({ name, outcomes }) => ({
      system: name,
      records: outcomes.length,
      delivered: share(outcomes, ({ question }) => question !== null),
      ...Object.fromEntries(
        NO_QUESTION.map((why) => [
          why,
          outcomes.filter((outcome) => outcome.question === null && outcome.why === why).length,
        ]),
      ),
    })),
  };
}

function scoreTables(systems: System[], cases: Case[]): Table[] {
  const has = ({ outcomes }: System, index: number) => outcomes[index]?.question !== null;
  const table = (title: string, note: string, counts: (system: System, index: number) => boolean): Table => ({
    title,
    note,
    plot: ["BLEU-4", "METEOR", "ROUGE-L"],
    rows: systems.map((system) => {
      const segments = cases.flatMap(({ record }, index) =>
        counts(system, index)
          ? tokenized({ prediction: system.outcomes[index]?.question ?? "", references: [record.question] })
          : [],
      );
      return { system: system.name, questions: segments.length, ...corpusEstimates(segments) };
    }),
  });
  return [
    table("Likeness to the gold question", "Each system on the records for which it gave a question.", has),
    table(
      "Likeness on the same records",
      "Only the records for which every system gave a question.",
      (_, index) => systems.every((system) => has(system, index)),
    ),
  ];
}

function sideBySide(systems: System[], cases: Case[]): Table {
  return {
    title: "Record by record",
    isListing: true,
    rows: cases.slice(0, 500).map(({ record }, index) => ({
      answer: record.answer,
      ...Object.fromEntries(systems.map(({ name, outcomes }) => [name, outcomes[index]?.question ?? null])),
    })),
  };
}
