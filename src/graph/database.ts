/** Integers must be bigints: Neo4j's driver sends every JavaScript number as a float. */
export type CypherValue = string | boolean | bigint | CypherValue[] | { [key: string]: CypherValue };

/** All that hopsmith needs of a graph database. Both stores pass one conformance suite. */
export interface Database extends AsyncDisposable {
  /** For messages. Never holds a password. */
  readonly name: string;
  query<Row>(cypher: string, parameters: Record<string, CypherValue>): Promise<Row[]>;
}
