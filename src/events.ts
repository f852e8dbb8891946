import type { Rejection } from "./rejection.js";

/** `download` counts bytes, `build` tensors, `read` sentences, `write` questions, `measure` items and `train` steps. */
export type Task = "download" | "build" | "read" | "write" | "measure" | "train";

export interface Summary {
  hops: { hops: number; asked: number; made: number; chainsTried: number }[];
  /** Rejected candidates, and facts dropped on reading, by reason. */
  rejections: Partial<Record<Rejection["reason"], number>>;
  passages: number;
  passagesRead: number;
  facts: number;
}

export type HopsmithEvent =
  | { type: "progress"; task: Task; done: number; total: number }
  | { type: "notice"; message: string }
  | { type: "rejection"; rejection: Rejection }
  | { type: "summary"; summary: Summary };

/** How a caller follows and stops a long job. The library itself never prints. */
export interface Observed {
  signal?: AbortSignal | undefined;
  onEvent?: ((event: HopsmithEvent) => void) | undefined;
}
