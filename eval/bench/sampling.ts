import { sampleCandidates } from "../../src/chains/candidates.js";
import { ChainChooser } from "../../src/chains/choice.js";
import { requestOf } from "../../src/chains/options.js";
import { Corpus } from "../../src/documents/corpus.js";
import { documentFromText } from "../../src/documents/read-file.js";
import { ContextGraph } from "../../src/graph/context-graph.js";
import { Rivals } from "../../src/graph/rivals.js";
import { GraphStore, openDatabase } from "../../src/graph/store.js";
import { neo4jAddress } from "../../src/graph/store-address.js";
import { seededFraction } from "../../src/hash.js";

const FACTS = 100_000;
const ENTITIES = 40_000;
const CHAINS = 100;
const VERBS =
  "directed founded owns designed defeated succeeded funded visited praised sued hired supplied".split(" ");

/** Times the sampler on an invented graph with hubs, in the embedded store and in the Neo4j at NEO4J_URI, if any. */
export async function benchmarkSampling() {
  const graph = inventedGraph();
  const change = graph.takeChange();
  const largestHub = Math.max(...graph.entities.map((entity) => graph.factsAbout(entity).length));
  const rows = [];
  for (const address of new Set([undefined, neo4jAddress(undefined)])) {
    await using database = await openDatabase(address);
    const store = await GraphStore.open(database, "benchmark", "invented");
    const start = performance.now();
    await store.write(change);
    const written = performance.now();

    const request = requestOf({ hops: 3, count: CHAINS });
    const candidates = await sampleCandidates(
      { graph, store, signal: new AbortController().signal },
      request,
      () => true,
    );
    const rivals = await Rivals.open(store);
    const chooser = new ChainChooser(graph, request.seed);
    let chains = 0;
    for (const chain of chooser.inOrder(candidates, (chain) => rivals.mayBeGuessProof(chain))) {
      chooser.countUse(chain, 1);
      await rivals.isGuessProof(chain);
      if (++chains === CHAINS) break;
    }
    const seconds = (from: number, to: number) => Number(((to - from) / 1000).toFixed(1));
    rows.push({
      store: database.name,
      facts: graph.facts.size,
      largestHub,
      "seconds to write": seconds(start, written),
      chains,
      "seconds to sample": seconds(written, performance.now()),
    });
    await GraphStore.open(database, "benchmark", "cleared");
  }
  return rows;
}

/** Subjects are drawn with a steep skew, so that a few entities have thousands of facts. */
function inventedGraph(): ContextGraph {
  const name = (draw: number) =>
    `Zx${Math.floor(draw * ENTITIES)
      .toString(26)
      .replace(/\d/g, (digit) => "qrstuvwxyz".charAt(Number(digit)))}`;
  const facts = Array.from({ length: FACTS }, (_, index) => ({
    subject: name(seededFraction("subject", index) ** 4),
    relation: VERBS[index % VERBS.length] ?? "",
    object: name(seededFraction("object", index)),
    qualifier: null,
    sentence: 0,
    doubt: 0,
  }));
  const text = facts.map(({ subject, relation, object }) => `${subject} ${relation} ${object}.`).join("\n\n");
  const graph = new ContextGraph(new Corpus([documentFromText("invented", text, "text")]), 1);
  for (const [index, passage] of graph.corpus.passages.entries())
    graph.addPassage(passage, facts.slice(index, index + 1));
  return graph;
}
