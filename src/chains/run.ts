import { setMaxListeners } from "node:events";
import { Corpus } from "../documents/corpus.js";
import { englishPassages } from "../documents/language.js";
import { type DocumentInput, loadDocuments } from "../documents/load.js";
import type { Passage } from "../documents/types.js";
import type { HopsmithEvent, Observed, Summary } from "../events.js";
import { ContextGraph, GRAPH_VERSION } from "../graph/context-graph.js";
import { GraphStore, openDatabase } from "../graph/store.js";
import { neo4jAddress } from "../graph/store-address.js";
import { contentId } from "../hash.js";
import { isTuned } from "../llm/open-model.js";
import { lockFolder, STALE_LOCK_SECONDS } from "../lock.js";
import type { GraphOptions } from "./options.js";
import { readPassages } from "./read.js";
import { openStages, type Stages } from "./stages.js";

/** The documents, model and store of one run. */
export interface Run extends AsyncDisposable {
  graph: ContextGraph;
  store: GraphStore;
  stages: Stages;
  /** Also aborted on disposal, which ends any work that the caller no longer waits for. */
  signal: AbortSignal;
  emit: NonNullable<Observed["onEvent"]>;
  rejections: Summary["rejections"];
  read(passages: Passage[]): Promise<void>;
}

/** Everything that can fail quickly does so here, before the model is fetched or loaded. */
export async function openRun(
  inputs: DocumentInput | readonly DocumentInput[],
  options: GraphOptions,
): Promise<Run> {
  const ended = new AbortController();
  const signal = AbortSignal.any([ended.signal, options.signal ?? ended.signal]);
  // Every call in flight listens to the signal.
  setMaxListeners(0, signal);
  signal.throwIfAborted();
  const rejections: Summary["rejections"] = {};
  const emit = (event: HopsmithEvent) => {
    if (event.type === "rejection")
      rejections[event.rejection.reason] = (rejections[event.rejection.reason] ?? 0) + 1;
    options.onEvent?.(event);
  };

  const held: AsyncDisposable[] = [];
  const hold = <T extends AsyncDisposable>(resource: T) => {
    held.unshift(resource);
    return resource;
  };
  const release = async () => {
    ended.abort();
    for (const resource of held.splice(0)) await resource[Symbol.asyncDispose]();
  };

  try {
    const address = neo4jAddress(options.store, emit);
    const documents = await loadDocuments([inputs].flat(), options);
    const corpus = new Corpus(
      documents,
      isTuned(options.model) ? englishPassages(documents, options) : undefined,
    );
    const stages = hold(await openStages(options));
    const database = hold(await openDatabase(address));
    // Runs share a workspace's replies safely, but not its graph in Neo4j.
    if (address)
      hold(await lockFolder(stages.workspace.folder, { waitSeconds: STALE_LOCK_SECONDS + 2, ...options }));
    const edition = contentId(
      GRAPH_VERSION,
      stages.author,
      stages.checked,
      corpus.documents.map(({ source, hash }) => [source, hash]),
    );
    const store = await GraphStore.open(database, stages.workspace.id, edition);
    const graph = new ContextGraph(corpus, stages.checked ? stages.prompts.mostDoubt.fact : undefined);
    const read = (passages: Passage[]) =>
      readPassages(passages, { extract: stages.extract, graph, store, signal, onEvent: emit });
    return { graph, store, stages, signal, emit, rejections, read, [Symbol.asyncDispose]: release };
  } catch (error) {
    await release();
    throw error;
  }
}
