import { z } from "zod";
import { sumBy } from "../collections.js";
import { roleIn } from "../graph/relations.js";
import type { FactText } from "../graph/types.js";
import type { Prompt, Turn } from "../llm/ask.js";
import type { Reply } from "../llm/reply-cache.js";
import { factLine, factLineSchema, oneLine } from "./fact-line.js";
import type { ClueRequest, Doubted, FactsReply, FactsRequest, PromptFamily, ReadReply } from "./types.js";

const CANNOT_TELL = "?";

/** Replies as the adapter is to write them, where they are more than a line of text. */
export const tunedReply = {
  facts: (facts: FactText[]) => facts.map((fact) => `${factLine(fact)}\n`).join(""),
  read: (answers: string[]) => answers.map(oneLine).join(" | ") || CANNOT_TELL,
};

function readFacts({ text, doubts }: Reply): FactsReply {
  const reply: FactsReply = { facts: [], malformed: [] };
  for (const [index, line] of text.split("\n").entries()) {
    const fact = factLineSchema.safeParse(line).data;
    if (fact) reply.facts.push({ ...fact, doubt: doubts[index] ?? 0 });
    else if (line.trim()) reply.malformed.push(line);
  }
  return reply;
}

function factsTurns({ title, earlier, sentence }: FactsRequest): Turn[] {
  const ask = (text: string, index: number): Turn => [
    "human",
    `${index === 0 ? `Title: ${oneLine(title)}\n` : ""}Text: ${oneLine(text)}`,
  ];
  const history = earlier.flatMap(({ sentence, facts }, index): Turn[] => [
    ask(sentence, index),
    ["ai", tunedReply.facts(facts)],
  ]);
  return [["system", "facts"], ...history, ask(sentence, earlier.length)];
}

const replyLine = z
  .string()
  .trim()
  .regex(/^[^\n]+$/);

/** A prompt of a few lines, whose reply is one. What two prompts share comes first, and is evaluated once. */
function brief(task: string, lines: string[], opening = ""): Prompt<Doubted<{ text: string }>> {
  return {
    layout: "tuned",
    turns: [
      ["system", task],
      ["human", lines.join("\n")],
      ...(opening ? [["ai", opening] satisfies Turn] : []),
    ],
    maxTokens: 80,
    read: ({ text, doubts }) => ({ text: replyLine.parse(opening + text), doubt: sumBy(doubts, Number) }),
  };
}

const field = (name: string, value: string) => `${name}: ${oneLine(value)}`;

/** The sentence is withheld, so that nothing in it but the fact can get into the wording. */
const wording = (form: string, { fact, parent, classNoun = "thing" }: ClueRequest, opening: string) =>
  brief(
    "word",
    [`Fact: ${factLine(fact)}`, field("About", `${parent} (${classNoun})`), form],
    oneLine(opening),
  );

// A free wording may turn a fact round or reword it. A literal one is begun for the model, in the fact's own words.

function literalQuestion({ fact, parent, classNoun = "thing" }: ClueRequest): string {
  const asking = classNoun === "person" ? "Who" : `Which ${classNoun}`;
  if (parent === fact.subject) return `${asking} ${fact.relation}`;
  return roleIn(fact.relation) && classNoun === "person" ? `Whose ${roleAndVerb(fact.relation)}` : asking;
}

function literalDescription({ fact, parent, classNoun = "thing" }: ClueRequest): string {
  const role = roleIn(fact.relation);
  const described = `the ${classNoun} ${classNoun === "person" ? "who" : "that"}`;
  if (parent === fact.subject) return role ? `the ${role} of` : `${described} ${fact.relation}`;
  return role ? `the ${classNoun} whose ${roleAndVerb(fact.relation)}` : described;
}

/** "was the assistant of" gives "assistant was". */
const roleAndVerb = (relation: string) => `${roleIn(relation)} ${relation.split(" ")[0]}`;

/** The terse prompts that hopsmith's adapter was trained on. */
export const tuned = {
  name: "tuned",
  version: "2",
  layout: "tuned",
  mostDoubt: { fact: 2.8, step: 2.5, reading: 3.5, confirmation: 0.75 },

  facts: (request): Prompt<FactsReply> => ({
    layout: "tuned",
    turns: factsTurns(request),
    maxTokens: 160,
    read: readFacts,
  }),

  finishFact(request, { subject, relation }): Prompt<FactsReply> {
    const opening = `${oneLine(subject)} |${relation ? ` ${relation} |` : ""}`;
    return {
      layout: "tuned",
      turns: [...factsTurns(request), ["ai", opening]],
      maxTokens: 40,
      oneLine: true,
      read: (reply) => readFacts({ ...reply, text: opening + reply.text }),
    };
  },

  classify: ({ text, name }) => brief("read", [field("Text", text), field("Kind", name)]),

  initial: (request) => wording("Ask", request, request.literal ? literalQuestion(request) : ""),

  describe: (request) => wording("Describe", request, request.literal ? literalDescription(request) : ""),

  rewrite: ({ type, sentence, fact, parent, question }) =>
    brief(type, [
      field("Text", sentence),
      `Fact: ${factLine(fact)}`,
      field(type === "bridge" ? "Hide" : "Narrow", parent),
      field("Question", question),
    ]),

  read({ text, question }): Prompt<ReadReply> {
    const prompt = brief("read", [field("Text", text), field("Question", question)]);
    return {
      ...prompt,
      maxTokens: 48,
      // It would say so of a third of the sound steps. Made to answer, it shows by its doubt how far it cannot tell.
      notFirst: CANNOT_TELL,
      read(reply) {
        const { text, doubt } = prompt.read(reply);
        return { answers: text.split(" | "), doubt };
      },
    };
  },
} satisfies PromptFamily;
