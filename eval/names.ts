// Apart from the experiments, so that the command line can show them without loading anything else.

export const SYSTEMS = ["hopsmith", "hopsmith-instruct", "direct", "ragas", "deepeval"] as const;

export type SystemName = (typeof SYSTEMS)[number];
