import neo4j, { type Driver } from "neo4j-driver";
import { HopsmithError, messageOf } from "../errors.js";
import type { CypherValue, Database } from "./database.js";

export interface Neo4jAddress {
  uri: string;
  username: string;
  password: string | undefined;
  /** Default: the server's default database. */
  database?: string | undefined;
}

/** All on hopsmith's own labels, so they bind nobody else's data. */
const SCHEMA = ["Entity", "Sentence", "Question"].flatMap((kind) => [
  `CONSTRAINT hopsmith${kind}Id IF NOT EXISTS FOR (n:Hopsmith${kind}) REQUIRE (n.workspace, n.id) IS UNIQUE`,
  `INDEX hopsmith${kind}Workspace IF NOT EXISTS FOR (n:Hopsmith${kind}) ON (n.workspace)`,
]);

const CONNECT_TIMEOUT_MS = 10_000;

export function createDriver({ uri, username, password }: Neo4jAddress): Driver {
  return neo4j.driver(uri, password === undefined ? undefined : neo4j.auth.basic(username, password), {
    disableLosslessIntegers: true,
    connectionTimeout: CONNECT_TIMEOUT_MS,
    connectionAcquisitionTimeout: CONNECT_TIMEOUT_MS * 1.5,
    telemetryDisabled: true,
  });
}

/** Connects and logs in, and changes nothing. */
export async function connectToNeo4j(address: Neo4jAddress): Promise<Database> {
  const driver = createDriver(address);
  const { uri, database } = address;
  try {
    await driver.verifyConnectivity({ database });
  } catch (error) {
    await driver.close();
    throw explain(error, address);
  }
  return {
    name: `Neo4j at ${uri}`,
    async query<Row>(cypher: string, parameters: Record<string, CypherValue>) {
      // executeQuery retries for half a minute, which outlasts a restart of the server.
      const { records } = await driver.executeQuery(cypher, parameters, { database }).catch((error) => {
        throw explain(error, address);
      });
      return records.map((record) => record.toObject() as Row);
    },
    [Symbol.asyncDispose]: () => driver.close(),
  };
}

export async function openNeo4jDatabase(address: Neo4jAddress): Promise<Database> {
  const database = await connectToNeo4j(address);
  try {
    for (const item of SCHEMA) await database.query(`CREATE ${item}`, {});
    return database;
  } catch (error) {
    await database[Symbol.asyncDispose]();
    throw error;
  }
}

function explain(error: unknown, { uri, username }: Neo4jAddress): HopsmithError {
  const code = String((error as { code?: unknown }).code);
  const fail = (message: string) => new HopsmithError("store-unavailable", message, { cause: error });
  if (/Unauthorized|AuthenticationRateLimit/.test(code)) {
    return fail(
      `Neo4j at ${uri} refused the password for "${username}". Set NEO4J_USERNAME and NEO4J_PASSWORD.`,
    );
  }
  if (/ServiceUnavailable|SessionExpired/.test(code) || /timed out/.test(messageOf(error))) {
    return fail(
      `Cannot reach Neo4j at ${uri}. Start it ("hopsmith neo4j" runs a local one), or pass --store embedded. Replies so far are kept.`,
    );
  }
  const [reason] = messageOf(error).split("\n");
  return fail(
    `Neo4j at ${uri} answered: ${reason} Check the server and the user's rights, or pass --store embedded.`,
  );
}
