import { HopsmithError } from "../../src/errors.js";
import { readDataFile } from "../data/data-file.js";
import { runExperiment } from "../lab/experiment.js";
import type { EvalOptions } from "../lab/lab.js";
import { bestAnswerScores } from "../metrics/answers.js";
import { type CorpusScores, scoreCorpus, tokenizeForMetrics } from "../metrics/corpus.js";
import type { Segment } from "../metrics/segment.js";
import type { Results } from "../report/results.js";
import { bootstrap, mean, meanOf, scaled, share } from "../statistics.js";

export interface MetricsOptions extends Pick<EvalOptions, "limit"> {
  /** A file with a prediction a line. */
  predictions: string;
  /** Files that each have a reference for every prediction. */
  references: string[];
  /** Lower the case and set punctuation apart first. Without this, the lines are scored as they are, as nlg-eval does. */
  tokenize?: boolean | undefined;
}

/** Each resample scores the whole corpus again. */
const RESAMPLES = 200;

export async function scoreFiles(
  options: MetricsOptions,
): Promise<CorpusScores & { em: number; f1: number; n: number }> {
  const segments = await readSegments(options);
  const answers = segments.map(({ prediction, references }) => bestAnswerScores(prediction, references));
  return {
    ...scoresOf(options.tokenize ? segments.map(tokenized) : segments),
    em: meanOf(answers, ({ em }) => Number(em)),
    f1: meanOf(answers, ({ f1 }) => f1),
    n: segments.length,
  };
}

/** As `scoreFiles`, with intervals and a report. */
export function evaluateMetrics(options: MetricsOptions & EvalOptions): Promise<Results> {
  return runExperiment("metrics", options, async (lab) => {
    const segments = await readSegments(options);
    for (const path of [options.predictions, ...options.references]) await lab.noteFile(path);
    const answers = segments.map(({ prediction, references }) => bestAnswerScores(prediction, references));
    const row = {
      lines: segments.length,
      ...corpusEstimates(options.tokenize ? segments.map(tokenized) : segments),
      EM: share(answers, ({ em }) => em),
      F1: mean(answers, ({ f1 }) => f1),
    };
    const lines = segments.map(({ prediction, references }) => ({
      prediction,
      references: references.join(" / "),
    }));
    return [
      { title: "Scores", rows: [row], plot: ["BLEU-1", "BLEU-4", "ROUGE-L", "METEOR", "EM", "F1"] },
      { title: "The first lines", rows: lines.slice(0, 200), isListing: true },
    ];
  });
}

export function corpusEstimates(segments: Segment[]) {
  const scores = bootstrap(segments, scoresOf, RESAMPLES);
  return {
    "BLEU-1": scores?.bleu1 ?? null,
    "BLEU-2": scores?.bleu2 ?? null,
    "BLEU-3": scores?.bleu3 ?? null,
    "BLEU-4": scores?.bleu4 ?? null,
    "ROUGE-L": scores?.rougeL ?? null,
    METEOR: scores?.meteor ?? null,
    CIDEr: scaled(scores?.cider),
  };
}

export function tokenized({ prediction, references }: Segment): Segment {
  return { prediction: tokenizeForMetrics(prediction), references: references.map(tokenizeForMetrics) };
}

function scoresOf(segments: readonly Segment[]): CorpusScores {
  return scoreCorpus(
    segments.map(({ prediction }) => prediction),
    segments.map(({ references }) => references),
  );
}

async function readSegments({ predictions, references, limit }: MetricsOptions): Promise<Segment[]> {
  // A blank line is an empty prediction, so unlike in a file of records it keeps its place.
  const linesIn = async (path: string) =>
    (await readDataFile(path)).split(/\r\n?|\n/).map((line) => line.trim());
  const predicted = await linesIn(predictions);
  const columns = await Promise.all(references.map(linesIn));
  const filledLength = (lines: string[]) => lines.findLastIndex(Boolean) + 1;
  const length = Math.max(...[predicted, ...columns].map(filledLength));
  for (const [index, lines] of [predicted, ...columns].entries()) {
    const count = lines.length - Number(lines.at(-1) === "");
    if (count >= length) continue;
    const path = [predictions, ...references][index];
    throw new HopsmithError(
      "bad-input",
      `${path} has ${count} lines where ${length} are needed. Give every file one line for each prediction.`,
    );
  }
  return predicted.slice(0, Math.min(length, limit ?? length)).map((prediction, index) => {
    const own = columns.flatMap((lines) => lines[index] || []);
    if (own.length > 0) return { prediction, references: own };
    throw new HopsmithError(
      "bad-input",
      `Line ${index + 1} is blank in ${references.join(" and ")}. Give each prediction a reference.`,
    );
  });
}
