import { HopsmithError } from "../errors.js";
import type { Observed } from "../events.js";
import type { Neo4jAddress } from "./neo4j-database.js";

const NEO4J_SCHEME = /^(?:neo4j|bolt)(?:\+s|\+ssc)?:$/;
const LOOPBACK = /^(?:localhost|127(?:\.\d{1,3}){3}|\[::1\])$/i;

/**
 * The Neo4j that `store` names, or nothing for the embedded store. NEO4J_URI may have been set for some
 * other program, so it is followed only to this machine: documents go elsewhere only when the user says so.
 */
export function neo4jAddress(
  store: string | undefined,
  onEvent?: Observed["onEvent"],
): Neo4jAddress | undefined {
  const { NEO4J_URI, NEO4J_USERNAME, NEO4J_PASSWORD, NEO4J_DATABASE } = process.env;
  const named = store ?? (NEO4J_URI || "embedded");
  if (named === "embedded") return undefined;

  const url = URL.parse(named);
  const isNeo4j = url !== null && NEO4J_SCHEME.test(url.protocol) && url.hostname !== "";
  if (store === undefined && !(isNeo4j && LOOPBACK.test(url.hostname))) {
    const message =
      "NEO4J_URI is not a Neo4j on this machine, so the embedded store is used. To send the graph there, name it with --store.";
    onEvent?.({ type: "notice", message });
    return undefined;
  }
  if (!isNeo4j) {
    throw new HopsmithError(
      "bad-option",
      'The store must be "embedded" or a URL such as bolt://localhost:7687.',
    );
  }
  return {
    uri: `${url.protocol}//${url.host}`,
    username: decodeURIComponent(url.username) || NEO4J_USERNAME || "neo4j",
    password: decodeURIComponent(url.password) || NEO4J_PASSWORD,
    database: url.pathname.slice(1) || NEO4J_DATABASE || undefined,
  };
}
