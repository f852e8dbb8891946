import { randomUUID } from "node:crypto";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Rivals } from "../../src/graph/rivals.js";
import { ChainSampler } from "../../src/graph/sampler.js";
import { GraphStore, openDatabase } from "../../src/graph/store.js";
import { chainName, oracle } from "../support/chain-oracle.js";
import { neo4j, stores } from "../support/stores.js";
import { syntheticGraph } from "../support/synthetic-graph.js";

const UNBOUNDED = { seed: 0, branching: Infinity, beam: Infinity };

async function storeWith(address, graph) {
  const database = await openDatabase(address);
  const workspace = randomUUID();
  const store = await GraphStore.open(database, workspace, "first");
  await store.write(graph);
  return { database, workspace, store, [Symbol.asyncDispose]: () => database[Symbol.asyncDispose]() };
}

async function sample(store, hops, settings = UNBOUNDED) {
  const sampler = new ChainSampler(store, settings);
  return sampler.chainsTo(await sampler.answers(), hops);
}

const triples = (...lines) =>
  syntheticGraph(
    lines
      .map((line) => line.split(" | "))
      .map(([subject, relation, object]) => ({ subject, relation, object })),
  );

const entityId = fc.nat(17).map((index) => `e${index}`);
const rarely = (value) => fc.nat(9).map((draw) => (draw === 5 ? value : undefined));
const randomGraph = fc
  .record({
    rows: fc.array(
      fc.record({
        subject: entityId,
        object: entityId,
        relation: fc.constantFrom("directed", "was directed by", "helmed", "owns", "married"),
        sentence: fc.nat(70),
        listed: rarely("object"),
        distrusted: rarely(true),
      }),
      { minLength: 22, maxLength: 28 },
    ),
    extra: fc.array(fc.record({ entity: entityId, sentence: fc.nat(70) }), { maxLength: 5 }),
  })
  .map(({ rows, extra }) =>
    syntheticGraph(
      rows.filter((row) => row.subject !== row.object),
      { extra, kinds: { e3: "date", e4: "term", e5: "vague", e6: "quantity" } },
    ),
  );
const randomGraphs = fc.sample(randomGraph, { seed: 1, numRuns: 12, unbiased: true });

const hubGraph = () =>
  syntheticGraph(
    Array.from({ length: 3000 }, (_, index) => [
      { subject: "hub", relation: `verb${index}`, object: `spoke${index}` },
      { subject: `spoke${index}`, relation: "owns", object: `rim${index}` },
    ]).flat(),
  );

describe.each(stores)("the $name store", ({ address }) => {
  it("finds the very chains that brute force does, and agrees on which are guess-proof", async () => {
    const seen = new Set();
    for (const graph of randomGraphs) {
      await using opened = await storeWith(address, graph);
      const chains = await sample(opened.store, 5);
      const expected = oracle(graph, 5);
      expect(chains.map(chainName).sort()).toEqual([...expected.keys()].sort());

      const rivals = await Rivals.open(opened.store);
      for (const chain of chains.filter((_, index) => index % 5 === 0)) {
        const guessProof = await rivals.isGuessProof(chain);
        expect(guessProof, chainName(chain)).toBe(expected.get(chainName(chain)));
        const isIntersection = new Set(chain.clues.map((clue) => clue.parent)).size < chain.clues.length;
        if (chain.clues.length > 2) seen.add(`${guessProof} ${isIntersection}`).add(chain.clues.length);
      }
    }
    // The random graphs must reach every depth, with and without intersections and rivals.
    expect(seen).toEqual(new Set([3, 4, 5, "true true", "true false", "false true", "false false"]));
  });

  it("does not single a film out by its director when he made another, however that is worded", async () => {
    await using opened = await storeWith(
      address,
      triples("Top Gun | was directed by | Scott", "Scott | helmed | Domino"),
    );
    const answers = (await sample(opened.store, 2)).map((chain) => chain.answer);
    expect(answers).toEqual(["Scott", "Scott"]);
  });

  it("calls a chain guess-proof only once someone else has a birthplace too", async () => {
    const facts = ["Top Gun | was directed by | Scott", "Scott | was born in | Shields"];
    for (const [more, expected] of [
      [[], false],
      [["Cruise | was born in | Syracuse"], true],
    ]) {
      await using opened = await storeWith(address, triples(...facts, ...more));
      const chain = (await sample(opened.store, 2)).find(
        ({ answer, clues }) => answer === "Shields" && clues[1],
      );
      expect(await (await Rivals.open(opened.store)).isGuessProof(chain)).toBe(expected);
    }
  });

  it("keeps to its bounds round a hub, and says that it left chains out", async () => {
    await using opened = await storeWith(address, hubGraph());
    const sampler = new ChainSampler(opened.store, { seed: 0, branching: 10, beam: 200 });
    const chains = await sampler.chainsTo((await sampler.answers()).slice(0, 100), 4);
    const deepest = chains.filter((chain) => chain.clues.length === 4);
    expect(deepest.length).toBeLessThanOrEqual(200);
    expect(new Set(deepest.map((chain) => chain.answer)).size).toBeGreaterThan(30);
    expect(sampler.isComplete).toBe(false);
  });

  it("samples only what this run has read, and drops the graph of other documents", async () => {
    await using opened = await storeWith(address, triples("A | owns | B"));
    const countEntities = async (store) =>
      (await store.query("MATCH (e:HopsmithEntity {workspace: $workspace}) RETURN count(e) AS n"))[0].n;

    const rerun = await GraphStore.open(opened.database, opened.workspace, "first");
    expect(await sample(rerun, 1)).toEqual([]);
    expect(await countEntities(rerun)).toBe(2);
    await rerun.write(triples("A | owns | B"));
    expect(await sample(rerun, 1)).toHaveLength(2);
    expect(await countEntities(await GraphStore.open(opened.database, opened.workspace, "second"))).toBe(0);
  });

  it("keeps quotes and Cypher in a name as text", async () => {
    const name = `O'Neil "}) DETACH DELETE n // \\ $run`;
    await using opened = await storeWith(address, triples(`${name} | owns | B`));
    expect((await sample(opened.store, 1)).map((chain) => chain.answer).sort()).toEqual(["B", name]);
  });
});

describe.runIf(neo4j)("both stores", () => {
  it("give the same chains in the same order for a seed, and other ones for another seed", async () => {
    const results = [];
    for (const { address } of stores) {
      await using opened = await storeWith(address, randomGraphs[0]);
      const withSeed = (seed) => sample(opened.store, 4, { seed, branching: 2, beam: 10 });
      results.push([await withSeed(1), await withSeed(2)]);
    }
    expect(results[1]).toEqual(results[0]);
    expect(results[0][0]).not.toEqual(results[0][1]);
  });
});

describe.runIf(neo4j)("Neo4j", () => {
  it("leaves other data and other workspaces alone", async () => {
    await using other = await storeWith(neo4j, triples("A | owns | B"));
    await other.database.query("CREATE (:Entity {id: 'A', workspace: $id})-[:FACT]->(:Question)", {
      id: other.workspace,
    });
    await using own = await storeWith(neo4j, triples("A | owns | C"));
    await GraphStore.open(own.database, own.workspace, "second");
    expect((await sample(other.store, 1)).map((chain) => chain.answer).sort()).toEqual(["A", "B"]);

    await GraphStore.open(other.database, other.workspace, "second");
    expect(await other.database.query("MATCH (e:Entity)-[:FACT]->(:Question) RETURN e.id AS id", {})).toEqual(
      [{ id: "A" }],
    );
  });

  it("names the cause when the password is wrong or the server is down", async () => {
    await expect(openDatabase({ ...neo4j, password: "wrong" })).rejects.toThrow(
      /refused the password.*NEO4J_PASSWORD/,
    );
    await expect(openDatabase({ ...neo4j, uri: "bolt://127.0.0.1:1" })).rejects.toThrow(
      /Cannot reach Neo4j.*hopsmith neo4j/,
    );
  });
});
