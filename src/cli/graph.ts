import { buildGraph, type GraphReport } from "../chains/build-graph.js";
import type { GraphOptions } from "../chains/options.js";
import { HopsmithError } from "../errors.js";
import { stopCleanlyOnSignal } from "./interruption.js";
import { ProgressDisplay } from "./progress.js";
import { plural } from "./readable.js";

export async function run(
  paths: string[],
  { facts, ...options }: GraphOptions & { facts?: boolean },
): Promise<void> {
  const report = await withProgress(paths, options);
  if (report.facts.length === 0) {
    throw new HopsmithError(
      "no-questions",
      "The documents gave no facts. The default model reads English prose; for anything else, pass --model.",
    );
  }
  if (facts) for (const fact of report.facts) process.stdout.write(`${JSON.stringify(fact)}\n`);
  (facts ? process.stderr : process.stdout).write(readable(report));
}

async function withProgress(paths: string[], options: GraphOptions): Promise<GraphReport> {
  using progress = new ProgressDisplay();
  return await buildGraph(paths, { ...options, onEvent: progress.onEvent, signal: stopCleanlyOnSignal() });
}

function readable({
  documents,
  passages,
  entities,
  facts,
  distrusted,
  chains,
  countsAreExact,
}: GraphReport): string {
  return [
    `${plural(documents, "document")}, ${plural(passages, "passage")}, ${entities} entities, ${plural(facts.length, "fact")} (and ${distrusted.length} distrusted)`,
    ...chains.map(
      ({ hops, count }) =>
        `${plural(hops, "hop").padEnd(6)}  ${countsAreExact ? "" : "at least "}${plural(count, "chain")}`,
    ),
    "",
  ].join("\n");
}
