import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startLocalNeo4j } from "../../src/neo4j/local-server.js";

/** Starts one real Neo4j for all test files. */
export default async function setUp({ provide }) {
  const scratch = await mkdtemp(join(tmpdir(), "hopsmith-test-"));
  provide("scratch", scratch);

  const server = await startLocalNeo4j({ folder: join(scratch, "neo4j"), boltPort: 0, httpPort: 0 }).catch(
    (error) => {
      if (process.env.CI || error.code !== "missing-program") throw error;
      console.warn(`\nThe Neo4j suite is left out. ${error.message}\n`);
    },
  );
  provide(
    "neo4j",
    server
      ? {
          uri: server.uri,
          username: server.username,
          password: server.password,
          browserUrl: server.browserUrl,
        }
      : null,
  );

  return async () => {
    await server?.[Symbol.asyncDispose]();
    await rm(scratch, { recursive: true, force: true });
  };
}
