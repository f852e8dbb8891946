import type { HopsmithEvent, Task } from "../events.js";

const TASKS: Record<Task, { label: string; unit: string; per: number }> = {
  download: { label: "Downloading the model", unit: "MB", per: 1e6 },
  build: { label: "Building the model", unit: "tensors", per: 1 },
  read: { label: "Reading", unit: "sentences", per: 1 },
  write: { label: "Writing", unit: "questions", per: 1 },
  measure: { label: "Measuring", unit: "done", per: 1 },
  train: { label: "Training", unit: "steps", per: 1 },
};

const LOG_EVERY_MS = 10_000;
const BAR_WIDTH = 20;

type Progress = Extract<HopsmithEvent, { type: "progress" }>;

/** Shows progress and notices on stderr: a bar on a terminal, and a line now and then in a log. */
export class ProgressDisplay implements Disposable {
  #since = { task: "", time: 0, done: 0 };
  #line = "";
  #shownAt = 0;

  onEvent = (event: HopsmithEvent): void => {
    if (event.type === "notice") this.above(() => console.error(event.message));
    if (event.type !== "progress") return;
    const isNewTask = event.task !== this.#since.task || event.done === 0;
    if (isNewTask) this.#since = { task: event.task, time: Date.now(), done: event.done };
    this.#line = this.#describe(event);
    if (isNewTask || Date.now() - this.#shownAt >= (process.stderr.isTTY ? 100 : LOG_EVERY_MS)) {
      this.#shownAt = Date.now();
      if (process.stderr.isTTY) this.#draw(this.#line);
      else console.error(this.#line);
    }
  };

  /** Lets `print` write to the terminal without the bar getting in its way. */
  above(print: () => void): void {
    this.#draw("");
    print();
    this.#draw(this.#line);
  }

  [Symbol.dispose](): void {
    this.#line = "";
    this.#draw("");
  }

  #draw(line: string): void {
    if (process.stderr.isTTY)
      process.stderr.write(`\r\x1b[K${line.slice(0, (process.stderr.columns || 80) - 1)}`);
  }

  #describe({ task, done, total }: Progress): string {
    const { label, unit, per } = TASKS[task];
    const filled = Math.round((BAR_WIDTH * done) / Math.max(total, done, 1));
    const bar = process.stderr.isTTY ? ` ${"█".repeat(filled).padEnd(BAR_WIDTH, "░")}` : ":";
    const elapsed = (Date.now() - this.#since.time) / 1000;
    const rate = (done - this.#since.done) / elapsed;
    const left = elapsed > 1 && rate > 0 && done < total ? `, ${duration((total - done) / rate)} left` : "";
    return `${label}${bar} ${Math.round(done / per)}/${Math.round(total / per)} ${unit}${left}`;
  }
}

export function duration(seconds: number): string {
  if (seconds < 100) return `${Math.ceil(seconds)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
