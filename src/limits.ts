// Apart from the options' schema, so that the command line can show them without loading anything else.

export const MOST_HOPS = 5;
export const MOST_QUESTIONS = 100_000;
export const LARGEST_FILE_MB = 50;
export const LARGEST_UNZIPPED_MB = 100;
export const SPREADS = ["sentence", "passage", "document"] as const;
export const CHECKS = ["all", "none"] as const;
export const DEFAULTS = { hops: [1, 2, 3], count: 5, seed: 0, spread: "sentence" } as const;
