import { randomUUID } from "node:crypto";
import { chunksOf, unique } from "../collections.js";
import { seededFraction } from "../hash.js";
import type { Question } from "../question.js";
import { canDescribe, clueKey } from "./clues.js";
import type { GraphChange } from "./context-graph.js";
import * as cypher from "./cypher.js";
import type { CypherValue, Database } from "./database.js";
import type { Neo4jAddress } from "./neo4j-database.js";
import type { Chain, Entity, Fact } from "./types.js";

const ROWS_PER_WRITE = 5000;

/** A whole number that Cypher can square without overflow. */
export const drawFor = (...values: (string | number)[]) =>
  BigInt(Math.floor(seededFraction(...values) * 2 ** 31));

export async function openDatabase(address: Neo4jAddress | undefined): Promise<Database> {
  if (address) return (await import("./neo4j-database.js")).openNeo4jDatabase(address);
  return (await import("./embedded-database.js")).openEmbeddedDatabase();
}

/** One run's view of one workspace's graph. */
export class GraphStore {
  readonly #scope: { workspace: string; run: string };

  private constructor(
    private readonly database: Database,
    workspace: string,
  ) {
    this.#scope = { workspace, run: randomUUID() };
  }

  /** `edition` stands for the documents, model and prompts. What another edition left behind is removed. */
  static async open(database: Database, workspace: string, edition: string): Promise<GraphStore> {
    const store = new GraphStore(database, workspace);
    const [stored] = await store.query<{ edition: string }>(cypher.READ_EDITION);
    if (stored?.edition !== edition) {
      for (const clear of cypher.CLEAR) {
        while ((await store.query<{ deleted: number }>(clear))[0]?.deleted);
      }
      await store.query(cypher.WRITE_EDITION, { edition });
    }
    return store;
  }

  query<Row>(text: string, parameters: Record<string, CypherValue> = {}): Promise<Row[]> {
    return this.database.query(text, { ...this.#scope, ...parameters });
  }

  async write({ entities, facts, mentions }: GraphChange): Promise<void> {
    const sentences = unique(mentions.map(({ sentence }) => sentence));
    const links = new Map(
      mentions.map(({ entity, sentence }) => [
        entity.id + sentence.id,
        { entity: entity.id, sentence: sentence.id },
      ]),
    );
    await this.#writeRows(cypher.WRITE_ENTITIES, entities.map(entityRow));
    await this.#writeRows(
      cypher.WRITE_SENTENCES,
      sentences.map(({ id, span }) => ({ id, text: span.text, source: span.source })),
    );
    await this.#writeRows(cypher.WRITE_FACTS, facts.map(factRow));
    await this.#writeRows(cypher.WRITE_MENTIONS, [...links.values()]);
  }

  async writeQuestion({ id, question, hops, steps }: Question, { answer, clues }: Chain): Promise<void> {
    await this.query(cypher.WRITE_QUESTION, {
      id,
      question,
      hops: BigInt(hops),
      answerId: answer,
      facts: clues.map((clue) => clue.fact),
      steps: steps.map((step, index) => ({
        number: BigInt(index + 1),
        type: step.type,
        question: step.question,
        child: clues[index]?.child ?? "",
      })),
    });
  }

  async #writeRows(text: string, rows: CypherValue[]): Promise<void> {
    for (const chunk of chunksOf(rows, ROWS_PER_WRITE)) await this.query(text, { rows: chunk });
  }
}

function entityRow({ id, name, kind }: Entity) {
  // A date, a quantity or a vague phrase that two facts share is a coincidence, not a link between them.
  return { id, name, kind, hideable: kind === "name" || kind === "term", draw: drawFor(id) };
}

function factRow(fact: Fact) {
  return {
    id: fact.id,
    subject: fact.subject.entity.id,
    object: fact.object.entity.id,
    relation: fact.relation,
    qualifier: fact.qualifier ?? "",
    distrust: fact.distrust ?? "",
    sentence: fact.sentence.span.text,
    source: fact.sentence.span.source,
    subjectKey: clueKey(fact, "subject"),
    subjectDescribable: canDescribe(fact, "subject"),
    subjectListed: fact.subject.isListed,
    objectKey: clueKey(fact, "object"),
    objectDescribable: canDescribe(fact, "object"),
    objectListed: fact.object.isListed,
  };
}
