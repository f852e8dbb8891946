#!/usr/bin/env node
import { CommanderError } from "commander";
import { HopsmithError, messageOf } from "../errors.js";
import { interruption } from "./interruption.js";
import { program } from "./program.js";

const EXIT = { failure: 1, badUsage: 2, interrupted: 130 };

// Tracing that was switched on for some other LangChain program would send the documents to LangSmith.
for (const name of Object.keys(process.env)) {
  if (/^LANG(?:SMITH|CHAIN)_(?:TRACING|VERBOSE|OTEL)/.test(name)) delete process.env[name];
}

try {
  await program().parseAsync();
} catch (error) {
  process.exitCode = report(error);
}

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.badUsage;
  if (interruption.reason === "closed") return 0;
  if (interruption.reason === "signal") {
    console.error("Stopped. Run the same command to go on from here.");
    return EXIT.interrupted;
  }
  console.error(process.env.HOPSMITH_DEBUG ? error : `hopsmith: ${messageOf(error)}`);
  if (error instanceof HopsmithError) return error.code === "bad-option" ? EXIT.badUsage : EXIT.failure;
  console.error("If the cause is unclear, set HOPSMITH_DEBUG=1 and run the command again.");
  return EXIT.failure;
}
