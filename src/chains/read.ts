import type { Runnable } from "@langchain/core/runnables";
import { chunksOf, present, sortBy, sumBy, unique } from "../collections.js";
import type { Passage } from "../documents/types.js";
import type { Observed } from "../events.js";
import type { ContextGraph } from "../graph/context-graph.js";
import type { GraphStore } from "../graph/store.js";
import { factLine } from "../prompts/fact-line.js";
import type { Rejection } from "../rejection.js";
import { titleOf } from "./excerpts.js";
import type { ExtractInput, ExtractOutput } from "./extract.js";

export interface Reading extends Observed {
  extract: Runnable<ExtractInput, ExtractOutput>;
  graph: ContextGraph;
  store: GraphStore;
}

/** Passages given to the model at once. More would only wait in the scheduler's queue. */
const PASSAGES_AT_ONCE = 256;

export function extractInputOf(passage: Passage): ExtractInput {
  return { title: titleOf(passage), sentences: passage.sentences.map(({ span }) => span.text) };
}

/** Has the model read the passages that it has not read yet, and puts their facts in the graph and the store. */
export async function readPassages(passages: Passage[], { extract, graph, store, signal, onEvent }: Reading) {
  const unread = unique(passages).filter((passage) => !graph.readPassages.has(passage));
  const progress = {
    type: "progress",
    task: "read",
    done: 0,
    total: sumBy(unread, ({ sentences }) => sentences.length),
  } as const;
  let done = 0;
  const onSentence = () => onEvent?.({ ...progress, done: ++done });
  const report = (rejection: Rejection) => onEvent?.({ type: "rejection", rejection });
  if (unread.length > 0) onEvent?.(progress);

  for (const batch of chunksOf(unread, PASSAGES_AT_ONCE)) {
    // With the longest first, the passages finish together and the batch stays full.
    const longestFirst = sortBy(batch, ({ sentences }) => -sumBy(sentences, ({ span }) => span.text.length));
    const inputs = longestFirst.map((passage) => ({ ...extractInputOf(passage), onSentence }));
    const outputs = await extract.batch(inputs, { signal });

    for (const passage of batch) {
      const { facts, rejections } = present(outputs[longestFirst.indexOf(passage)], "a passage's facts");
      rejections.forEach(report);
      for (const fact of graph.addPassage(passage, facts)) {
        const sentence = passage.sentences[fact.sentence]?.span.text ?? "";
        report({ stage: "extract", reason: "not-in-text", candidate: factLine(fact), sentence });
      }
    }
    await store.write(graph.takeChange());
  }
}
