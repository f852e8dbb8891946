import type { GraphOptions } from "../chains/options.js";
import { diagnose } from "../doctor.js";

export async function run(options: GraphOptions): Promise<void> {
  const findings = await diagnose(options);
  for (const { status, topic, message } of findings)
    console.log(`${status.padEnd(8)}${topic.padEnd(13)}${message}`);
  if (findings.some(({ status }) => status === "problem")) process.exitCode = 1;
}
