import { inject } from "vitest";

export const neo4j = inject("neo4j");

/** The value of the `store` option that names the tests' Neo4j. */
export const neo4jUrl = neo4j?.uri.replace("//", `//${neo4j.username}:${neo4j.password}@`);

export const stores = [
  { name: "embedded", address: undefined },
  ...(neo4j ? [{ name: "neo4j", address: neo4j }] : []),
];
