import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { HopsmithError, messageOf } from "../../src/errors.js";
import { describeHardware } from "../../src/hardware.js";
import { packageInfo } from "../../src/package-info.js";
import { reportHtml } from "../report/html.js";
import { RESULTS_VERSION, type Results, type Table } from "../report/results.js";
import { type EvalOptions, Lab } from "./lab.js";

/** Names the command that a folder belongs to. */
const CLAIM_FILE = ".hopsmith-eval";

/** Runs `measure`, and writes its tables to `results.json` and `report.html`, with all that they rest on. */
export async function runExperiment(
  experiment: string,
  options: EvalOptions,
  measure: (lab: Lab) => Promise<Table[]>,
): Promise<Results> {
  checkSizes(options);
  await claimFolder(options.out, experiment);
  await using lab = await Lab.open(options);
  const tables = await measure(lab);
  const results: Results = {
    version: RESULTS_VERSION,
    experiment,
    date: new Date().toISOString(),
    hopsmith: packageInfo().version,
    seed: lab.seed,
    limit: options.limit ?? null,
    hardware: await describeHardware(),
    ...lab.used,
    tables,
  };
  await writeFile(join(options.out, "results.json"), `${JSON.stringify(results, null, 2)}\n`);
  await writeFile(join(options.out, "report.html"), reportHtml(results));
  return results;
}

export function checkSizes({ limit = 1, seed = 0 }: Pick<EvalOptions, "limit" | "seed">): void {
  if (!Number.isInteger(limit) || limit < 1 || !Number.isInteger(seed) || seed < 0)
    throw new HopsmithError("bad-option", "limit must be a whole number from 1, and seed one from 0.");
}

/** Files are written under fixed names, so the folder must be empty or this command's own. */
export async function claimFolder(folder: string, command: string): Promise<void> {
  const refuse = (why: string) =>
    new HopsmithError("bad-option", `${folder} ${why}. Give --out a new folder.`);
  const entries = await mkdir(folder, { recursive: true })
    .then(() => readdir(folder))
    .catch((error) => {
      throw refuse(`cannot be used (${messageOf(error)})`);
    });
  if (entries.length === 0) return writeFile(join(folder, CLAIM_FILE), command);
  if (!entries.includes(CLAIM_FILE)) throw refuse("has other files in it");
  const owner = await readFile(join(folder, CLAIM_FILE), "utf8");
  if (owner !== command) throw refuse(`holds the work of another command, "${owner}"`);
}
