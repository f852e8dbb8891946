import { z } from "zod";
import { groupBy } from "../../src/collections.js";
import { filledText } from "../data/fields.js";
import { readRecords } from "../data/records.js";
import type { Item } from "./items.js";

const FAULTS = [
  "none",
  "false-fact",
  "wrong-class",
  "vague",
  "several-answers",
  "wrong-answer",
  "garbled",
  "leans-on-text",
  "gives-away",
  "other",
] as const;

const threeWay = z.enum(["yes", "acceptable", "no"]);

/** `rubric.md` says what each field means. */
export const verdictSchema = z.object({
  wellFormed: z.boolean(),
  faithful: z.boolean(),
  right: z.boolean(),
  noGiveAway: z.boolean(),
  hops: z.int().min(0, "should be 0 or more"),
  guessProof: z.boolean(),
  grammar: threeWay,
  concise: threeWay,
  answerable: z.boolean(),
  answerMatches: z.boolean(),
  fault: z.enum(FAULTS),
});

const ratingSchema = verdictSchema.extend({
  version: z.literal(1).default(1),
  id: filledText,
  rater: filledText,
  raterKind: z.enum(["person", "model"]),
});

export type Rating = z.output<typeof ratingSchema>;

/** Each question's ratings by its id, one a rater, in the order of the files. A rater's last word counts. */
export async function readRatings(paths: string[]): Promise<Map<string, Rating[]>> {
  const latest = new Map<string, Rating>();
  for (const path of paths)
    for (const rating of await readRecords(path, ratingSchema))
      latest.set(`${rating.id} ${rating.rater}`, rating);
  return groupBy(latest.values(), ({ id }) => id);
}

/** Passes every test but the hop count. */
export const isSound = ({ wellFormed, faithful, right, noGiveAway, hops }: Rating) =>
  wellFormed && faithful && right && noGiveAway && hops > 0;

export const hasHopsAsked = (item: Item, { hops }: Rating) =>
  item.hops === null ? hops >= 2 : hops === item.hops;

export const isUsable = (item: Item, rating: Rating) => isSound(rating) && hasHopsAsked(item, rating);

export function whyUnusable(item: Item, rating: Rating): string | undefined {
  if (isUsable(item, rating)) return undefined;
  if (isSound(rating)) return rating.hops < (item.hops ?? 2) ? "too-few-hops" : "too-many-hops";
  return rating.fault === "none" ? "other" : rating.fault;
}
