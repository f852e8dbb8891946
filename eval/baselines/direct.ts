import type { RunnableConfig } from "@langchain/core/runnables";
import { z } from "zod";
import type { Ask, Turn } from "../../src/llm/ask.js";
import { jsonIn } from "../../src/llm/json-reply.js";
import { unlessFaulty } from "../../src/llm/reply-error.js";
import { exchange } from "../../src/prompts/instruct.js";

/** The obvious alternative to hopsmith: show a model a few examples, and have it write the whole question at once. */
export const DIRECT_PROMPTS = { name: "direct", version: "1" };

const EXAMPLES = [
  {
    text: "Glass Harvest is a film directed by Nora Quill. It stars Ben Tolland. Quill was born in Ferrow.",
    question: "Where was the director of Glass Harvest born?",
    answer: "Ferrow",
  },
  {
    text: "The pancreas lies behind the stomach. It makes insulin, which lowers blood sugar.",
    question: "What lies in front of the organ that makes insulin?",
    answer: "the stomach",
  },
  {
    text: "Otto Brand bought Kestrel Mill in 1902. The mill stands on the River Lenn. Brand later founded the Merrin Academy.",
    question: "Which academy was founded by the man who bought Kestrel Mill?",
    answer: "Merrin Academy",
  },
];

const TASK =
  "Write one question that takes two steps of reasoning, each from another sentence of the text. Describe the thing that links the two sentences instead of naming it. The question must stand alone and must not contain its answer.";

const question = z.string().min(1).max(400);

/** Null if the reply was of no use. */
export async function questionForAnswer(ask: Ask, text: string, answer: string, config: RunnableConfig) {
  const turns: Turn[] = [
    ["system", `${TASK} Its answer must be the one given. Reply in JSON.`],
    ...EXAMPLES.flatMap(({ question, ...request }) => exchange(request, { question })),
    ["human", JSON.stringify({ text, answer })],
  ];
  return (await askForJson(ask, turns, z.object({ question }), config))?.question ?? null;
}

export function questionWithAnswer(ask: Ask, text: string, config: RunnableConfig) {
  const turns: Turn[] = [
    ["system", `${TASK} Give its short answer too. Reply in JSON.`],
    ...EXAMPLES.flatMap(({ text, ...reply }) => exchange({ text }, reply)),
    ["human", JSON.stringify({ text })],
  ];
  return askForJson(ask, turns, z.object({ question, answer: z.string().min(1).max(200) }), config);
}

async function askForJson<Schema extends z.ZodObject>(
  ask: Ask,
  turns: Turn[],
  schema: Schema,
  config: RunnableConfig,
) {
  const read = ({ text }: { text: string }) => schema.parse(jsonIn(text));
  return (
    (await unlessFaulty(ask({ layout: "chat", turns, maxTokens: 160, schema, read }, 0, config))) ?? null
  );
}
