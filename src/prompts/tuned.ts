import { z } from "zod";
import { sumBy } from "../collections.js";
import { roleIn } from "../graph/relations.js";
import type { Turn } from "../llm/ask.js";
import type { Reply } from "../llm/reply-cache.js";
import { factLine, factLineSchema, oneLine } from "./fact-line.js";
import type { ClueRequest, FactsReply, FactsRequest, PromptFamily } from "./types.js";

const questionLine = z
  .string()
  .trim()
  .regex(/^[^\n|]+$/);

function readFacts({ text, doubts }: Reply): FactsReply {
  const reply: FactsReply = { facts: [], malformed: [] };
  for (const [index, line] of text.split("\n").entries()) {
    const fact = factLineSchema.safeParse(line).data;
    if (fact) reply.facts.push({ ...fact, doubt: doubts[index] ?? 0 });
    else if (line.trim()) reply.malformed.push(line);
  }
  return reply;
}

function wording(task: string, { sentence, fact }: ClueRequest, lines: string[], opening = "") {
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
    read: ({ text, doubts }: Reply) => ({
      text: questionLine.parse(opening + text),
      doubt: sumBy(doubts, Number),
    }),
  };
}

function factsTurns({ title, earlier, sentence }: FactsRequest): Turn[] {
  const ask = (text: string, index: number): Turn => [
    "human",
    `${index === 0 ? `Title: ${oneLine(title)}\n` : ""}Text: ${oneLine(text)}`,
  ];
  const history = earlier.flatMap(({ sentence, facts }, index): Turn[] => [
    ask(sentence, index),
    ["ai", facts.map((fact) => `${factLine(fact)}\n`).join("")],
  ]);
  return [["system", "facts"], ...history, ask(sentence, earlier.length)];
}

// The adapter takes no hints in its prompt, so a hint is given by beginning its reply for it.

/** A question word that needs no class noun, or one with the right noun. */
function questionOpening({ fact, parent, classes }: ClueRequest): string {
  const role = roleIn(fact.relation);
  if (role)
    return parent === fact.object
      ? `Whose ${role} is`
      : `${classes?.isPerson ? "Who" : "What"} is the ${role} of`;
  if (classes?.isPerson) return "Who";
  if (classes?.nouns[0]) return `Which ${classes.nouns[0]}`;
  const isPlace = parent === fact.object && / (?:in|at|on|from)$/.test(fact.relation) && !/\d/.test(parent);
  return isPlace ? "Where" : "What";
}

function descriptionOpening({ fact, parent, classes, literal }: ClueRequest): string {
  const noun = classes?.nouns[0];
  const role = roleIn(fact.relation);
  if (role && parent === fact.subject) return `the ${role} of`;
  if (!literal) return noun ? `the ${noun}` : "the";
  const described = `the ${noun ?? (classes?.isPerson ? "person" : "one")}`;
  if (role) return `${described} whose ${role} is`;
  const opening = `${described} ${classes?.isPerson ? "who" : "that"}`;
  return parent === fact.subject ? `${opening} ${oneLine(fact.relation)}` : opening;
}

const BLANK_QUESTION = "What is known about";

/** The terse prompts that hopsmith's adapter was trained on. */
export const tuned: PromptFamily = {
  name: "tuned",
  version: "1",
  layout: "tuned",
  mostDoubt: { fact: 2.8, step: 4 },

  facts: (request) => ({ layout: "tuned", turns: factsTurns(request), maxTokens: 160, read: readFacts }),

  finishFact(request, { subject, relation }) {
    const opening = `${oneLine(subject)} | ${relation} |`;
    return {
      layout: "tuned",
      turns: [...factsTurns(request), ["ai", opening]],
      maxTokens: 40,
      oneLine: true,
      read: (reply) => readFacts({ ...reply, text: opening + reply.text }),
    };
  },

  initial: (request) =>
    wording(
      "initial",
      request,
      [`Answer: ${request.parent}`],
      request.literal ? questionOpening(request) : "",
    ),

  rewrite: ({ type, question, ...request }) =>
    wording(type, request, [
      `${type === "bridge" ? "Hide" : "Narrow"}: ${request.parent}`,
      `Question: ${question}`,
    ]),

  // The adapter has no task for this, so it is given a blank question to bridge.
  describe(request) {
    const lines = [`Hide: ${request.parent}`, `Question: ${BLANK_QUESTION} ${request.parent}?`];
    const prompt = wording("bridge", request, lines, `${BLANK_QUESTION} ${descriptionOpening(request)}`);
    return {
      ...prompt,
      read(reply) {
        const { text, doubt } = prompt.read(reply);
        return { text: text.slice(BLANK_QUESTION.length + 1).replace(/\?$/, ""), doubt };
      },
    };
  },
};
