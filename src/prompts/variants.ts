import { instruct } from "./instruct.js";
import { tuned } from "./tuned.js";
import type { PromptVariant } from "./types.js";

export const PROMPT_VARIANTS = {
  tuned: { ...tuned, rewriting: "splice" },
  "tuned-whole": { ...tuned, rewriting: "whole" },
  instruct: { ...instruct, rewriting: "splice" },
  "instruct-whole": { ...instruct, rewriting: "whole" },
} satisfies Record<string, PromptVariant>;

export type PromptVariantName = keyof typeof PROMPT_VARIANTS;
