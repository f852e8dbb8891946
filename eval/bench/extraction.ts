import { extractStage } from "../../src/chains/extract.js";
import { extractInputOf } from "../../src/chains/read.js";
import { Corpus } from "../../src/documents/corpus.js";
import { loadDocuments } from "../../src/documents/load.js";
import { createAsk } from "../../src/llm/ask.js";
import { LocalChatModel } from "../../src/llm/local-chat-model.js";
import { openReplyCache } from "../../src/llm/reply-cache.js";
import { PROMPT_VARIANTS } from "../../src/prompts/variants.js";

/** Two for each of the scheduler's sequences would take minutes more and show the same. */
const MOST_PASSAGES = 16;

const SETUPS = [
  { name: "scheduler", options: {}, maxConcurrency: undefined },
  { name: "one at a time, prefixes reused", options: { sequences: 1 }, maxConcurrency: 1 },
  { name: "one at a time", options: { sequences: 1, reusePrefixes: false }, maxConcurrency: 1 },
];

/** Times the same extraction prompts with and without the scheduler. Loading the model is left out. */
export async function benchmarkExtraction(file: string) {
  const inputs = new Corpus(await loadDocuments([file])).passages.slice(0, MOST_PASSAGES).map(extractInputOf);
  const rows = [];
  let schedulerSeconds: number | undefined;
  for (const { name, options, maxConcurrency } of SETUPS) {
    await using model = new LocalChatModel(options);
    await model.invoke("Hello", { maxTokens: 1 });
    const extract = extractStage(createAsk(model, await openReplyCache(), name), PROMPT_VARIANTS.tuned);

    const start = performance.now();
    const outputs = await extract.batch(inputs, { maxConcurrency });
    const seconds = (performance.now() - start) / 1000;
    schedulerSeconds ??= seconds;
    rows.push({
      setup: name,
      passages: inputs.length,
      facts: outputs.flatMap(({ facts }) => facts).length,
      seconds: Number(seconds.toFixed(1)),
      "times the scheduler's": Number((seconds / schedulerSeconds).toFixed(2)),
      "peak MB so far": Math.round(process.resourceUsage().maxRSS / 1024),
    });
  }
  return rows;
}
