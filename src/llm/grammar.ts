import type { GbnfJsonObjectSchema, Llama, LlamaGrammar } from "node-llama-cpp";

/** A grammar that admits only JSON of the schema's shape. It cannot check patterns or ranges; zod does. */
export async function grammarFor(llama: Llama, jsonSchema: object): Promise<LlamaGrammar> {
  const { grammar } = await llama.createGrammarForJsonSchema(
    supportedPart(jsonSchema) as GbnfJsonObjectSchema,
  );
  // The stock grammar ends in four forced newlines. Without them the reply ends where the JSON does.
  return llama.createGrammar({ grammar: grammar.replace(' "\\n\\n\\n\\n" [\\n]*', "") });
}

const SUPPORTED_FORMATS = ["date", "time", "date-time"];

/** node-llama-cpp reads `anyOf` as "always null", and a format that it lacks as "always empty". */
function supportedPart(jsonSchema: object): unknown {
  return JSON.parse(JSON.stringify(jsonSchema), (_key, node) => {
    if (typeof node?.format === "string" && !SUPPORTED_FORMATS.includes(node.format)) delete node.format;
    if (!Array.isArray(node?.anyOf)) return node;
    const { anyOf, ...rest } = node;
    return { ...rest, oneOf: anyOf };
  });
}
