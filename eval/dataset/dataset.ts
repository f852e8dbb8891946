import { setMaxListeners } from "node:events";
import type { StageOptions } from "../../src/chains/options.js";
import { openStages } from "../../src/chains/stages.js";
import { chunksOf } from "../../src/collections.js";
import { type MultiHopRecord, readMultiHop } from "../data/multi-hop.js";
import { checkSizes } from "../lab/experiment.js";
import { type RecordOutcome, rowOf } from "./row.js";

export interface DatasetOptions extends Omit<StageOptions, "prompts" | "checks"> {
  /** Records, from the start of the file. Default: all. */
  limit?: number | undefined;
}

const RECORDS_AT_ONCE = 32;

/** Yields each record of a HotpotQA file with its row, or with why it has none. Replies are cached, so a rerun resumes. */
export async function* buildDataset(
  data: string | MultiHopRecord[],
  options: DatasetOptions = {},
): AsyncGenerator<RecordOutcome, void> {
  checkSizes(options);
  const records = (typeof data === "string" ? await readMultiHop(data) : data).slice(0, options.limit);
  const signal = AbortSignal.any(options.signal ? [options.signal] : []);
  setMaxListeners(0, signal);
  await using stages = await openStages({ ...options, prompts: "tuned" });
  let done = 0;
  for (const batch of chunksOf(records, RECORDS_AT_ONCE)) {
    options.onEvent?.({ type: "progress", task: "measure", done, total: records.length });
    yield* await Promise.all(batch.map((record) => rowOf(record, stages, { signal })));
    done += batch.length;
  }
}
