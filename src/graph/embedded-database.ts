import { Connection, Database as Ladybug, type PreparedStatement, type QueryResult } from "@ladybugdb/core";
import { remember } from "../collections.js";
import type { CypherValue, Database } from "./database.js";

const SCHEMA = [
  "NODE TABLE HopsmithWorkspace(id STRING PRIMARY KEY, edition STRING)",
  "NODE TABLE HopsmithEntity(id STRING PRIMARY KEY, workspace STRING, name STRING, kind STRING, hideable BOOLEAN, draw INT64)",
  "NODE TABLE HopsmithSentence(id STRING PRIMARY KEY, workspace STRING, text STRING, source STRING)",
  "NODE TABLE HopsmithQuestion(id STRING PRIMARY KEY, workspace STRING, name STRING, answer STRING, hops INT64, facts STRING[])",
  `REL TABLE FACT(FROM HopsmithEntity TO HopsmithEntity, id STRING, run STRING, relation STRING, qualifier STRING,
     distrust STRING, sentence STRING, source STRING, subject STRING,
     subjectKey STRING, subjectDescribable BOOLEAN, subjectListed BOOLEAN,
     objectKey STRING, objectDescribable BOOLEAN, objectListed BOOLEAN)`,
  "REL TABLE MENTIONED_IN(FROM HopsmithEntity TO HopsmithSentence, run STRING)",
  "REL TABLE ANSWER(FROM HopsmithQuestion TO HopsmithEntity)",
  "REL TABLE STEP(FROM HopsmithQuestion TO HopsmithEntity, number INT64, type STRING, question STRING)",
];

const BUFFER_POOL_BYTES = 2 ** 31;

/** Without a limit, Ladybug reserves 8 TB of address space, and a process can open only a few. */
const LARGEST_DATABASE_BYTES = 2 ** 34;

/**
 * Ladybug, in memory. Each run fills it from the workspace's cached replies,
 * so there is no file to damage, lock or migrate.
 */
export async function openEmbeddedDatabase(): Promise<Database> {
  const database = new Ladybug(":memory:", BUFFER_POOL_BYTES, true, false, LARGEST_DATABASE_BYTES);
  const connection = new Connection(database);
  for (const table of SCHEMA) rowsOf(await connection.query(`CREATE ${table}`));
  const statements = new Map<string, Promise<PreparedStatement>>();

  return {
    name: "the embedded store",
    async query<Row>(cypher: string, parameters: Record<string, CypherValue>) {
      const statement = await remember(statements, cypher, () => connection.prepare(cypher));
      // Unlike Neo4j, Ladybug refuses a parameter that the query does not use.
      const used = Object.entries(parameters).filter(([name]) => new RegExp(`\\$${name}\\b`).test(cypher));
      return rowsOf(await connection.execute(statement, Object.fromEntries(used))) as Row[];
    },
    async [Symbol.asyncDispose]() {
      await connection.close();
      await database.close();
    },
  };
}

function rowsOf(results: QueryResult | QueryResult[]): unknown[] {
  return [results].flat().flatMap((result) => {
    const rows = result.getAllSync();
    result.close();
    return rows;
  });
}
