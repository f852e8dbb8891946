import { z } from "zod";
import { sumBy } from "../collections.js";
import type { Turn } from "../llm/ask.js";
import type { Reply } from "../llm/reply-cache.js";
import { factLine, oneLine } from "./fact-line.js";
import type { ClueRequest, FactsReply, PromptFamily } from "./types.js";

const field = z.string().trim().min(1);
const factFields = z.union([z.tuple([field, field, field]), z.tuple([field, field, field, field])]);
const questionLine = z
  .string()
  .trim()
  .regex(/^[^\n|]+$/);

function readFacts({ text, doubts }: Reply): FactsReply {
  const reply: FactsReply = { facts: [], malformed: [] };
  for (const [index, line] of text.split("\n").entries()) {
    const fields = factFields.safeParse(line.split("|")).data;
    if (fields) {
      const [subject, relation, object, qualifier = null] = fields;
      reply.facts.push({ subject, relation, object, qualifier, doubt: doubts[index] ?? 0 });
    } else if (line.trim()) reply.malformed.push(line);
  }
  return reply;
}

function wording(task: string, { sentence, fact }: ClueRequest, lines: string[], opening?: string) {
  const request = [`Text: ${oneLine(sentence)}`, `Fact: ${factLine(fact)}`, ...lines.map(oneLine)].join("\n");
  const turns: Turn[] = [
    ["system", task],
    ["human", request],
  ];
  if (opening) turns.push(["ai", opening]);
  return {
    layout: "tuned" as const,
    turns,
    maxTokens: 80,
    read: ({ text, doubts }: Reply) => ({ text: questionLine.parse(text), doubt: sumBy(doubts, Number) }),
  };
}

/** The terse prompts that hopsmith's adapter was trained on. */
export const tuned: PromptFamily = {
  name: "tuned",
  version: 1,
  layout: "tuned",
  mostDoubt: { fact: 99, step: 99 },

  facts({ title, earlier, sentence }) {
    const ask = (text: string, index: number): Turn => [
      "human",
      `${index === 0 ? `Title: ${oneLine(title)}\n` : ""}Text: ${oneLine(text)}`,
    ];
    const history = earlier.flatMap(({ sentence, facts }, index): Turn[] => [
      ask(sentence, index),
      ["ai", facts.map((fact) => `${factLine(fact)}\n`).join("")],
    ]);
    const turns: Turn[] = [["system", "facts"], ...history, ask(sentence, earlier.length)];
    return { layout: "tuned", turns, maxTokens: 160, read: readFacts };
  },

  initial: (request) => wording("initial", request, [`Answer: ${request.parent}`]),

  rewrite: ({ type, question, ...request }) =>
    wording(type, request, [
      `${type === "bridge" ? "Hide" : "Narrow"}: ${request.parent}`,
      `Question: ${question}`,
    ]),

  // The adapter has no task for this. It is given a blank question to bridge, with the reply begun for it.
  describe(request) {
    const blank = process.env.BLANK ?? "What is known about";
    const prompt = wording(
      "bridge",
      request,
      [`Hide: ${request.parent}`, `Question: ${blank} ${request.parent}?`],
      `${blank} the`,
    );
    return {
      ...prompt,
      read(reply) {
        const { text, doubt } = prompt.read(reply);
        return { text: `the ${text.replace(/\?$/, "")}`, doubt };
      },
    };
  },
};
