import { z } from "zod";
import { HopsmithError } from "../errors.js";
import type { Observed } from "../events.js";
import { CHECKS, DEFAULTS, MOST_HOPS, MOST_QUESTIONS, SPREADS } from "../limits.js";
import type { ModelChoice } from "../llm/open-model.js";
import type { PromptChoice } from "../prompts/variants.js";

export interface StageOptions extends Observed {
  /** Default: hopsmith's tuned model. */
  model?: ModelChoice | undefined;
  /** Default: `tuned` for the default model, and `instruct` for any other. */
  prompts?: PromptChoice | undefined;
  /** `none` is the paper's method as published, for comparison: most of its questions are faulty. Default: `all`. */
  checks?: (typeof CHECKS)[number] | undefined;
  /** The folder for cached replies. Default: `.hopsmith`. */
  workspace?: string | undefined;
}

export interface GraphOptions extends StageOptions {
  /** `embedded`, or a Neo4j URL. Default: NEO4J_URI if it is on this machine, else `embedded`. */
  store?: string | undefined;
}

export interface GenerateOptions extends GraphOptions {
  /** From 1 to 5. Default: 1, 2 and 3. */
  hops?: number | readonly number[] | undefined;
  /** Questions for each hop count. Default: 5. */
  count?: number | undefined;
  /** Default: 0. */
  seed?: number | undefined;
  /** Every question has this answer. */
  answer?: string | undefined;
  /** Every question rests on a sentence about this. */
  about?: string | undefined;
  /** No two steps of a question have their evidence in the same one of these. Default: `sentence`. */
  spread?: (typeof SPREADS)[number] | undefined;
  /** Only questions in which no hop can be skipped by elimination. */
  guessProof?: boolean | undefined;
}

const wholeNumber = (name: string, least: number, most: number) => {
  const error = `${name} must be a whole number from ${least} to ${most}.`;
  return z.int({ error }).min(least, { error }).max(most, { error });
};

const someWords = (name: string) =>
  z
    .string()
    .trim()
    .regex(/[\p{L}\p{N}]/u, `${name} must have a word in it.`)
    .optional();

const requestSchema = z.object({
  hops: z
    .preprocess(
      (hops) => [hops].flat(),
      z.array(wholeNumber("hops", 1, MOST_HOPS)).min(1, "hops must not be empty."),
    )
    .transform((hops) => [...new Set(hops)].sort())
    .default([...DEFAULTS.hops]),
  count: wholeNumber("count", 1, MOST_QUESTIONS).default(DEFAULTS.count),
  seed: wholeNumber("seed", 0, Number.MAX_SAFE_INTEGER).default(DEFAULTS.seed),
  answer: someWords("answer"),
  about: someWords("about"),
  spread: z.enum(SPREADS, `spread must be one of ${SPREADS.join(", ")}.`).default(DEFAULTS.spread),
  guessProof: z.boolean().default(false),
});

/** What is asked for, with the defaults filled in. */
export type Request = z.infer<typeof requestSchema>;

export function requestOf(options: GenerateOptions): Request {
  const { data, error } = requestSchema.safeParse(options);
  if (error) throw new HopsmithError("bad-option", error.issues[0]?.message ?? error.message);
  if (data.guessProof && !isChecked(options))
    throw new HopsmithError(
      "bad-option",
      "Guess-proof questions need the checks. Leave out one of the two options.",
    );
  return data;
}

export function isChecked({ checks = "all" }: StageOptions): boolean {
  if (!CHECKS.includes(checks))
    throw new HopsmithError("bad-option", `checks must be ${CHECKS.join(" or ")}.`);
  return checks === "all";
}
