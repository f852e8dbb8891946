import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { groupBy, sortBy } from "../../src/collections.js";
import { packagedFile } from "../../src/folders.js";
import { seededFraction } from "../../src/hash.js";
import { checkSizes, claimFolder } from "../lab/experiment.js";
import type { EvalOptions } from "../lab/lab.js";
import { type Item, readItems, readWithTexts, type ShownItem, shownSchema, writeItems } from "./items.js";

export interface SampleOptions extends Pick<EvalOptions, "out" | "limit" | "seed"> {
  /** Folders of experiments, or files of questions from `generate`. */
  runs: string[];
}

const SAMPLE_FILE = "sample.jsonl";

export const rubricFile = () => packagedFile("eval/ratings/rubric.md");

/**
 * Draws up to `limit` questions for each run, system and hop count, and writes them in one shuffled list
 * that shows neither. Returns how many there are.
 */
export async function drawSample(options: SampleOptions): Promise<number> {
  checkSizes(options);
  const { runs, out, limit, seed = 0 } = options;
  const drawn = new Map<string, Item>();
  for (const run of runs) {
    const groups = groupBy(await readItems(run), ({ system, hops }) => `${system} ${hops}`);
    for (const group of groups.values())
      for (const item of sortBy(group, ({ id }) => seededFraction(seed, "draw", id)).slice(0, limit))
        drawn.set(item.id, item);
  }
  // Shuffled anew: in the order of the draw, the questions of a large group would come first.
  const shown = sortBy(drawn.values(), ({ id }) => seededFraction(seed, "show", id)).map(
    (item): ShownItem => ({ ...shownSchema.parse(item), text: item.text }),
  );
  await claimFolder(out, "sample");
  await writeItems(out, shown, SAMPLE_FILE);
  await copyFile(rubricFile(), join(out, "rubric.md"));
  return shown.length;
}

export const readSample = (folder: string): Promise<ShownItem[]> =>
  readWithTexts(folder, SAMPLE_FILE, shownSchema);
