import { once } from "node:events";
import { HopsmithError } from "../errors.js";
import { startLocalNeo4j } from "../neo4j/local-server.js";
import { stopCleanlyOnSignal } from "./interruption.js";
import { ProgressDisplay } from "./progress.js";

export async function run({
  port,
  httpPort,
  dir,
}: {
  port?: number;
  httpPort?: number;
  dir?: string;
}): Promise<void> {
  const signal = stopCleanlyOnSignal();
  const { onEvent } = new ProgressDisplay();
  await using server = await startLocalNeo4j({ boltPort: port, httpPort, folder: dir, signal, onEvent });
  console.log(
    `NEO4J_URI=${server.uri}\nNEO4J_USERNAME=${server.username}\nNEO4J_PASSWORD=${server.password}`,
  );
  console.error(
    `Neo4j Browser is at ${server.browserUrl}. Export the three lines to use this store; Ctrl-C stops it.`,
  );

  if (!signal.aborted) await Promise.race([once(signal, "abort"), server.stopped]);
  if (!signal.aborted)
    throw new HopsmithError(
      "store-unavailable",
      "Neo4j stopped by itself. Run the command again; its data is kept.",
    );
}
