import { buildDataset, type DatasetOptions } from "../../eval/dataset/dataset.js";
import { DROP_REASONS } from "../../eval/dataset/row.js";
import { groupBy } from "../collections.js";
import { HopsmithError } from "../errors.js";
import { stopCleanlyOnSignal } from "./interruption.js";
import { OutputFile } from "./output-file.js";
import { ProgressDisplay } from "./progress.js";
import { plural } from "./readable.js";

export async function run(
  data: string,
  { out, ...options }: DatasetOptions & { out: string },
): Promise<void> {
  using file = new OutputFile(out);
  using progress = new ProgressDisplay();
  const reasons: (keyof typeof DROP_REASONS)[] = [];
  let rows = 0;
  for await (const outcome of buildDataset(data, {
    ...options,
    onEvent: progress.onEvent,
    signal: stopCleanlyOnSignal(),
  })) {
    if ("dropped" in outcome) reasons.push(outcome.dropped);
    else {
      file.write(`${JSON.stringify(outcome.row)}\n`);
      rows++;
    }
  }
  const counts = [...groupBy(reasons, (reason) => reason)].map(
    ([reason, { length }]) => `\n  ${length} ${reason}: ${DROP_REASONS[reason]}`,
  );
  const summary = `Made ${plural(rows, "row")} from ${plural(rows + reasons.length, "record")}.${counts.join("")}`;
  if (rows === 0) throw new HopsmithError("no-questions", summary);
  progress.above(() => console.error(summary));
}
