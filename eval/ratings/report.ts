import { HopsmithError } from "../../src/errors.js";
import { runExperiment } from "../lab/experiment.js";
import type { EvalOptions, Lab } from "../lab/lab.js";
import type { Results, Table } from "../report/results.js";
import { type Item, readItems, writeItems } from "./items.js";
import { readRatings, whyUnusable } from "./rating.js";
import type { SampleOptions } from "./sample.js";
import { hopsLabel, type Rated, ratingTables, withRatings } from "./tables.js";

export interface RatedOptions extends EvalOptions {
  /** Files of ratings, as `rubric.md` describes them. */
  ratings?: string[] | undefined;
}

/** A browser stays quick with this many rows. `questions.jsonl` has them all. */
const MOST_LISTED = 2000;

/** Reports the ratings of the runs' questions, taken together. `limit` counts each run's questions. */
export function reportRatings(options: RatedOptions & Pick<SampleOptions, "runs">): Promise<Results> {
  return runExperiment("ratings", options, async (lab) => {
    const items = new Map<string, Item>();
    for (const run of options.runs) {
      for (const item of lab.shuffled(await readItems(run), ({ id }) => id).slice(0, lab.limit))
        items.set(`${item.system} ${item.id}`, item);
    }
    return (await publishItems(lab, [...items.values()], options)).tables;
  });
}

/** Stores an experiment's questions for `drawSample`, and gives their listing and whatever the ratings say of them. */
export async function publishItems(
  lab: Lab,
  items: Item[],
  { ratings = [] }: RatedOptions,
): Promise<{ rated: Rated[]; tables: Table[] }> {
  await writeItems(lab.options.out, items);
  const rated = withRatings(items, await readRatings(ratings));
  for (const path of ratings) await lab.noteFile(path);
  if (ratings.length > 0 && rated.length === 0) {
    throw new HopsmithError(
      "bad-input",
      `No rating in ${ratings.join(", ")} is of one of these questions. Draw a sample of them with "hopsmith eval sample".`,
    );
  }
  const verdicts = new Map(rated.map(({ item, rating }) => [item, whyUnusable(item, rating) ?? "usable"]));
  const listing: Table = {
    title: "The questions",
    isListing: true,
    rows: items.slice(0, MOST_LISTED).map((item) => ({
      system: item.system,
      asked: hopsLabel(item.hops),
      question: item.question,
      answer: item.answer,
      ...(rated.length > 0 && { rated: verdicts.get(item) ?? null }),
    })),
  };
  return { rated, tables: [...(rated.length > 0 ? ratingTables(rated) : []), listing] };
}
