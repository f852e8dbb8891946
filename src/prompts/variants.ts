import { existsSync } from "node:fs";
import { HopsmithError } from "../errors.js";
import { instructPrompts } from "./instruct.js";
import { DEFAULT_SCRIPT } from "./instruct-script.js";
import { tuned } from "./tuned.js";
import type { PromptVariant } from "./types.js";

const instruct = instructPrompts("instruct", DEFAULT_SCRIPT);

export const PROMPT_VARIANTS = {
  tuned: { ...tuned, rewriting: "splice" },
  "tuned-whole": { ...tuned, rewriting: "whole" },
  instruct: { ...instruct, rewriting: "splice" },
  "instruct-whole": { ...instruct, rewriting: "whole" },
} satisfies Record<string, PromptVariant>;

export type PromptVariantName = keyof typeof PROMPT_VARIANTS;

/** A built-in variant's name, the path of a variant file, or a variant made in code. */
export type PromptChoice = PromptVariantName | (string & {}) | PromptVariant;

export async function openVariant(choice: PromptChoice): Promise<PromptVariant> {
  if (typeof choice !== "string") return choice;
  if (Object.hasOwn(PROMPT_VARIANTS, choice)) return PROMPT_VARIANTS[choice as PromptVariantName];
  if (existsSync(choice)) return (await import("./variant-file.js")).readVariantFile(choice);
  throw new HopsmithError(
    "bad-option",
    `prompts must be one of ${Object.keys(PROMPT_VARIANTS).join(", ")}, or a file that exists, not "${choice}".`,
  );
}
