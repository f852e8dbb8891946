import picocolors from "picocolors";
import { generate } from "../chains/generate.js";
import type { GenerateOptions } from "../chains/options.js";
import type { HopsmithEvent } from "../events.js";
import { stopCleanlyOnSignal } from "./interruption.js";
import { OutputFile } from "./output-file.js";
import { duration, ProgressDisplay } from "./progress.js";
import { readableQuestion, readableSummary } from "./readable.js";

interface Options extends GenerateOptions {
  out?: string;
  format?: "jsonl" | "text";
  rejections?: string;
}

export async function run(paths: string[], { out, format, rejections, ...options }: Options): Promise<void> {
  using file = out ? new OutputFile(out) : undefined;
  using rejectionsFile = rejections ? new OutputFile(rejections) : undefined;
  using progress = new ProgressDisplay();
  const onTerminal = !file && process.stdout.isTTY;
  const asText = format ? format === "text" : onTerminal;

  const onEvent = (event: HopsmithEvent) => {
    progress.onEvent(event);
    if (event.type === "rejection") rejectionsFile?.write(`${JSON.stringify(event.rejection)}\n`);
    if (event.type === "summary")
      progress.above(() => console.error(readableSummary(event.summary, duration(process.uptime()))));
  };

  for await (const question of generate(paths, { ...options, onEvent, signal: stopCleanlyOnSignal() })) {
    const text = asText
      ? readableQuestion(question, onTerminal && picocolors.isColorSupported)
      : `${JSON.stringify(question)}\n`;
    progress.above(() => (file ?? process.stdout).write(text));
  }
}
