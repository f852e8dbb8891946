import type { StageOptions } from "../../src/chains/options.js";
import { groupBy } from "../../src/collections.js";
import { tuned } from "../../src/prompts/tuned.js";
import type { Step } from "../../src/question.js";
import type { MultiHopRecord } from "../data/multi-hop.js";
import { type DerivationStep, readDecompositions, readDerivations } from "../data/reasoning.js";
import { buildDataset } from "../dataset/dataset.js";
import { isSameSentence, SAME_NAME } from "../dataset/local-graph.js";
import type { DatasetRow, RecordOutcome } from "../dataset/row.js";
import { runExperiment } from "../lab/experiment.js";
import type { EvalOptions } from "../lab/lab.js";
import { readDataSet } from "../lab/texts.js";
import { answerF1 } from "../metrics/answers.js";
import type { Results, Table } from "../report/results.js";
import { mean, meanOf, share } from "../statistics.js";

export interface DecompositionOptions extends EvalOptions, Pick<StageOptions, "model"> {
  /** A HotpotQA file. */
  data: string;
  /** R4C's derivations. */
  derivations?: string | undefined;
  /** Break's decompositions. */
  decompositions?: string | undefined;
}

type Made = RecordOutcome & { row: DatasetRow };

/** How often Algorithm 2 gives a row, and how its rows compare with what people wrote. `limit` counts records. */
export function evaluateDecomposition(options: DecompositionOptions): Promise<Results> {
  return runExperiment("decomposition", options, async (lab) => {
    const records = (await readDataSet(lab, options.data)).records.slice(0, lab.limit);
    const derivations = options.derivations ? await readDerivations(options.derivations) : undefined;
    const decompositions = options.decompositions
      ? await readDecompositions(options.decompositions)
      : undefined;
    for (const path of [options.derivations, options.decompositions]) if (path) await lab.noteFile(path);
    const { chat } = await lab.model("generator", options.model, "tuned");
    lab.notePrompts(tuned);

    const outcomes: RecordOutcome[] = [];
    const settings = {
      model: chat,
      workspace: lab.workspace.folder,
      signal: lab.signal,
      onEvent: options.onEvent,
    };
    for await (const outcome of buildDataset(records, settings)) outcomes.push(outcome);
    const made = outcomes.filter((outcome): outcome is Made => "row" in outcome);
    return [
      yieldTable(outcomes),
      ...(derivations ? [againstDerivations(made, derivations)] : []),
      ...(decompositions ? [againstDecompositions(outcomes, decompositions)] : []),
      {
        title: "Rows",
        isListing: true,
        rows: made.map(({ row: { answer, steps } }) => ({
          answer,
          Q1: steps[0]?.question ?? "",
          type: steps[1]?.type ?? "",
          Q2: steps[1]?.question ?? "",
          facts: steps.map(({ fact }) => `${fact.subject} | ${fact.relation} | ${fact.object}`).join("; "),
        })),
      },
    ];
  });
}

function yieldTable(outcomes: RecordOutcome[]): Table {
  const drops = groupBy(
    outcomes.flatMap((outcome) => ("dropped" in outcome ? outcome.dropped : [])),
    String,
  );
  const eligible = outcomes.filter((outcome) => !("dropped" in outcome && outcome.dropped === "other-type"));
  return {
    title: "Records that gave a row",
    plot: ["of all", "of bridges and intersections"],
    rows: [
      {
        records: outcomes.length,
        "of all": share(outcomes, (outcome) => "row" in outcome),
        "of bridges and intersections": share(eligible, (outcome) => "row" in outcome),
        "Q1 from the decomposition": outcomes.filter(
          (outcome) => "row" in outcome && outcome.row.record.firstQuestionFrom === "decomposition",
        ).length,
        ...Object.fromEntries([...drops].map(([reason, { length }]) => [reason, length])),
      },
    ],
  };
}

function againstDerivations(made: Made[], derivations: Map<string, DerivationStep[]>): Table {
  const steps = made.flatMap(({ record, row }) => {
    const written = derivations.get(record.id);
    return written ? row.steps.map((step) => ({ step, record, written })) : [];
  });
  const isEnd = (name: string, { ends }: DerivationStep) =>
    ends.some((end) => answerF1(name, end) >= SAME_NAME);
  const cites = ({ evidence }: Step, { paragraphs }: MultiHopRecord, { title, sentence }: DerivationStep) => {
    const cited = paragraphs.find((paragraph) => paragraph.title === title)?.sentences[sentence] ?? "";
    return isSameSentence(evidence.text, cited);
  };
  return {
    title: "Steps against R4C's derivations",
    note: "A step agrees if anyone's derivation of that record has its sentence, or its two entities (word F1 of 0.5 or more) in one step.",
    plot: ["same sentence", "same entities"],
    rows: [
      {
        steps: steps.length,
        "same sentence": share(steps, ({ step, record, written }) =>
          written.some((own) => cites(step, record, own)),
        ),
        "same entities": share(steps, ({ step, written }) =>
          written.some((own) => isEnd(step.parent, own) && isEnd(step.child, own)),
        ),
      },
    ],
  };
}

function againstDecompositions(outcomes: RecordOutcome[], decompositions: Map<string, string[]>): Table {
  const pairs = outcomes.flatMap(({ record, decomposition }) => {
    const written = decompositions.get(record.id);
    if (written?.length !== 2 || !decomposition?.parts.length) return [];
    return { question: record.question, written, parts: decomposition.parts as string[] };
  });
  const likeness = (written: string[], parts: string[]) =>
    Math.max(
      ...[parts, parts.toReversed()].map((order) =>
        meanOf([0, 1], (index) => answerF1(order[index] ?? "", written[index] ?? "")),
      ),
    );
  return {
    title: "Sub-questions against Break's decompositions",
    note: "Mean word F1 of the two parts, in the better order, where Break has two steps. The floor gives the whole question for both.",
    plot: ["word F1", "floor"],
    rows: [
      {
        questions: pairs.length,
        "word F1": mean(pairs, ({ written, parts }) => likeness(written, parts)),
        floor: mean(pairs, ({ written, question }) => likeness(written, [question, question])),
      },
    ],
  };
}
