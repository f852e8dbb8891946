import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import * as evaluation from "../../eval/index.js";
import { reportMarkdown } from "../../eval/report/markdown.js";
import { stopCleanlyOnSignal } from "./interruption.js";
import { ProgressDisplay } from "./progress.js";
import { plural } from "./readable.js";

/** Makes a command of an experiment: progress on stderr, and its figures on stdout. */
function reporting<Options extends evaluation.EvalOptions>(
  experiment: (options: Options) => Promise<evaluation.Results>,
) {
  return async (options: Options): Promise<void> => {
    using progress = new ProgressDisplay();
    const results = await experiment({
      ...options,
      onEvent: progress.onEvent,
      signal: stopCleanlyOnSignal(),
    });
    progress.above(() => {
      console.log(reportMarkdown(results));
      console.error(`The full report is ${join(options.out, "report.html")}.`);
    });
  };
}

export const quality = reporting(evaluation.evaluateQuality);
export const control = reporting(evaluation.evaluateControl);
export const extraction = reporting(evaluation.evaluateExtraction);
export const decomposition = reporting(evaluation.evaluateDecomposition);
export const augment = reporting(evaluation.evaluateAugment);
export const peers = reporting(evaluation.evaluatePeers);
export const judge = reporting(evaluation.judgeSample);
export const ratings = reporting(evaluation.reportRatings);

export async function metrics({
  out,
  ...options
}: evaluation.MetricsOptions & { out?: string }): Promise<void> {
  console.log(JSON.stringify(await evaluation.scoreFiles(options), null, 2));
  if (out) await evaluation.evaluateMetrics({ ...options, out });
}

export function prompts({
  variants,
  models,
  ...options
}: evaluation.EvalOptions & { variants: string[]; models: string[] }) {
  const arms = variants.flatMap((entry) => {
    const [prompts = entry, own] = existsSync(entry) ? [entry] : entry.split(/@(.+)/);
    return (own ? [own] : models).map((model) =>
      model === "default"
        ? { name: basename(prompts), prompts }
        : { name: `${basename(prompts)}@${basename(model)}`, prompts, model },
    );
  });
  return reporting(evaluation.evaluatePrompts)({ ...options, arms });
}

export async function sample(options: evaluation.SampleOptions): Promise<void> {
  const count = await evaluation.drawSample(options);
  console.error(
    `${join(options.out, "sample.jsonl")} has ${plural(count, "question")}. rubric.md, beside it, says how to rate them.`,
  );
}
