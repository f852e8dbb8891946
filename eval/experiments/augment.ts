import { present } from "../../src/collections.js";
import { HopsmithError } from "../../src/errors.js";
import type { ModelChoice } from "../../src/llm/open-model.js";
import { DIRECT_PROMPTS, questionWithAnswer } from "../baselines/direct.js";
import { runExperiment } from "../lab/experiment.js";
import { type GeneratorOptions, openGenerator, TEXTS_AT_ONCE } from "../lab/generator.js";
import type { EvalOptions, Lab } from "../lab/lab.js";
import { contextOf, readDataSet, type Text } from "../lab/texts.js";
import { runPython, toolPath } from "../lab/tools.js";
import { bestAnswerScores } from "../metrics/answers.js";
import type { Results } from "../report/results.js";
import { mean, meanOf } from "../statistics.js";

export interface AugmentOptions extends EvalOptions, Pick<GeneratorOptions, "model" | "prompts"> {
  /** A HotpotQA file to train on, and to generate from. */
  train: string;
  /** A HotpotQA file to score on. */
  test: string;
  /** Readers trained for each mixture. Default: 3. */
  seeds?: number | undefined;
  /** Writes the baseline's questions. Default: SmolLM2-1.7B-Instruct, from `eval/setup.sh`. */
  baselineModel?: ModelChoice | undefined;
}

interface Example {
  question: string;
  answer: string;
  text: string;
}

/** Small enough to train many times on a CPU, and not already a reader. */
const ENCODER = "sentence-transformers/all-MiniLM-L6-v2";

/** The paper's section 5.4: do generated questions help to train a reader? `limit` counts training records. */
export function evaluateAugment({ seeds = 3, ...options }: AugmentOptions): Promise<Results> {
  return runExperiment("augment", options, async (lab) => {
    if (!Number.isInteger(seeds) || seeds < 1)
      throw new HopsmithError("bad-option", "seeds must be 1 or more.");
    toolPath("reader");
    const baseline = options.baselineModel ?? toolPath("baselineModel");
    const train = (await readExamples(lab, options.train)).slice(0, lab.limit);
    const test = (await readExamples(lab, options.test)).map(({ example }) => example);
    const texts = train.map(({ text }) => text);
    const added = {
      "HotpotQA alone": [],
      "with hopsmith's": await ours(lab, texts, options),
      "with the direct prompt's": await direct(lab, texts, baseline),
    };
    lab.used.models.push({ role: "encoder of the readers", name: ENCODER, sha256: null });

    const mixtures = [];
    for (const [name, extra] of Object.entries<Example[]>(added)) {
      const runs = Array.from({ length: seeds }, (_, index) => lab.seed + index);
      const answers = await lab.map(`Training readers: ${name}`, runs, 1, (seed) => {
        const job = { model: ENCODER, seed, train: [...train.map(({ example }) => example), ...extra], test };
        return lab.once([job], () => runPython<string[]>("reader", "train_reader", job, lab.signal));
      });
      const scores = test.map(({ answer }, index) =>
        answers.map((given) => bestAnswerScores(given[index] ?? "", [answer])),
      );
      mixtures.push({ name, extra, scores });
    }

    const alone = present(mixtures[0], "the first mixture").scores;
    const f1Of = (scores: { f1: number }[] = []) => meanOf(scores, ({ f1 }) => f1);
    return [
      {
        title: "A small reader, by what it was trained on",
        note: "Each test question's score is its mean over the seeds. Intervals are over questions, and the gain's is paired.",
        plot: ["EM", "F1"],
        rows: mixtures.map(({ name, extra, scores }) => ({
          training: name,
          gold: train.length,
          generated: extra.length,
          EM: mean(scores, (own) => meanOf(own, ({ em }) => Number(em))),
          F1: mean(scores, f1Of),
          "F1 gained": mean([...scores.keys()], (index) => f1Of(scores[index]) - f1Of(alone[index])),
          "F1 by seed": Array.from({ length: seeds }, (_, seed) =>
            (100 * meanOf(scores, (own) => own[seed]?.f1 ?? 0)).toFixed(1),
          ).join(", "),
        })),
      },
      {
        title: "Generated questions",
        isListing: true,
        rows: mixtures.flatMap(({ name, extra }) =>
          extra.slice(0, 200).map(({ question, answer }) => ({ training: name, question, answer })),
        ),
      },
    ];
  });
}

/** The reader picks a span, so an answer that is not one can neither be learnt nor found. */
const isSpan = ({ answer, text }: Example) => text.includes(answer);

async function readExamples(lab: Lab, path: string) {
  const examples = (await readDataSet(lab, path)).records.flatMap(({ question, answer, ...record }) => {
    const text = contextOf({ ...record, question, answer });
    const example = { question, answer, text: text?.document.text ?? "" };
    return text && !/^(?:yes|no)$/i.test(answer) && isSpan(example) ? { text, example } : [];
  });
  if (examples.length > 0) return examples;
  throw new HopsmithError(
    "bad-input",
    `${path} has no question whose answer is in its supporting paragraphs.`,
  );
}

async function ours(lab: Lab, texts: Text[], { model, prompts }: GeneratorOptions): Promise<Example[]> {
  await using generator = await openGenerator(lab, { model, prompts });
  const made = await lab.map("Writing questions: hopsmith", texts, TEXTS_AT_ONCE, async (text) => {
    const { questions } = await generator.runOnce(text, { hops: [1, 2], count: 1 });
    return questions.map(({ question, answer }) => ({ question, answer, text: text.document.text }));
  });
  return made.flat();
}

async function direct(lab: Lab, texts: Text[], choice: ModelChoice): Promise<Example[]> {
  await using model = await lab.model("direct prompt", choice);
  lab.notePrompts(DIRECT_PROMPTS);
  const ask = await lab.asker(model);
  const made = await lab.map(
    "Writing questions: direct prompt",
    texts,
    16,
    async ({ document: { text } }) => {
      const reply = await questionWithAnswer(ask, text, { signal: lab.signal });
      return reply ? [{ ...reply, text }] : [];
    },
  );
  return made.flat().filter(isSpan);
}
