import { type TrainOptions, train } from "../../eval/training/train.js";
import { stopCleanlyOnSignal } from "./interruption.js";
import { ProgressDisplay } from "./progress.js";

export async function run(data: string[], options: Omit<TrainOptions, "data">): Promise<void> {
  using progress = new ProgressDisplay();
  const { model } = await train({
    ...options,
    data,
    onEvent: progress.onEvent,
    signal: stopCleanlyOnSignal(),
  });
  progress.above(() => console.error(`Use it with: --model ${model}`));
}
