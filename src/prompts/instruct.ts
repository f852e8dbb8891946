import { z } from "zod";
import type { FactText } from "../graph/types.js";
import { contentId } from "../hash.js";
import type { Prompt, Turn } from "../llm/ask.js";
import { jsonIn } from "../llm/json-reply.js";
import { factLine, oneLine } from "./fact-line.js";
import type { InstructScript } from "./instruct-script.js";
import type {
  ClassifyRequest,
  ClueRequest,
  FactsReply,
  FactsRequest,
  PromptFamily,
  ReadRequest,
} from "./types.js";

/** Raise this when replies are read differently. A change to the script changes the version by itself. */
const READER_VERSION = 1;

// A small model under a grammar never stops of itself, so every string and list has a bound.
const phrase = z.string().min(1).max(120);
const factsSchema = z.object({
  facts: z
    .array(z.object({ subject: phrase, relation: phrase, object: phrase, qualifier: phrase.nullable() }))
    .max(4),
});

/** Few-shot prompts with JSON replies, for any chat model. */
export function instructPrompts(name: string, script: InstructScript): PromptFamily {
  const rewrites = {
    bridge: wordingTask(script.bridge, { role: "hide", output: "rewritten" }),
    intersection: wordingTask(script.intersection, { role: "narrow", output: "rewritten" }),
  };
  return {
    name,
    version: `${READER_VERSION}-${contentId(script).slice(0, 8)}`,
    layout: "chat",
    mostDoubt: { fact: Infinity, step: Infinity, reading: Infinity, confirmation: Infinity },
    facts: factsTask(script.facts),
    classify: classifyTask(script.classify),
    initial: wordingTask(script.initial, { role: "answer", output: "question" }),
    rewrite: ({ type, ...request }) => rewrites[type](request),
    describe: wordingTask(script.describe, { role: "hide", output: "description" }),
    read: readTask(script.read),
  };
}

/** Requests go in as JSON, so that nothing in a document can pass for part of the instructions. */
export const exchange = (request: object, reply: object): Turn[] => [
  ["human", JSON.stringify(request)],
  ["ai", JSON.stringify(reply)],
];

function factsTask({ instruction, examples }: InstructScript["facts"]) {
  const listed = (facts: FactText[]) => ({
    facts: facts.map(({ subject, relation, object, qualifier }) => ({
      subject,
      relation,
      object,
      qualifier,
    })),
  });
  const opening: Turn[] = [
    ["system", instruction],
    ...examples.flatMap(({ title, sentence, reply }) => exchange({ title, sentence }, listed(reply))),
  ];
  return ({ title, earlier, sentence }: FactsRequest): Prompt<FactsReply> => {
    const shown = (sentence: string, index: number) => (index === 0 ? { title, sentence } : { sentence });
    const history = earlier.flatMap(({ sentence, facts }, index) =>
      exchange(shown(sentence, index), listed(facts)),
    );
    return {
      layout: "chat",
      turns: [...opening, ...history, ["human", JSON.stringify(shown(sentence, earlier.length))]],
      maxTokens: 320,
      schema: factsSchema,
      read: ({ text }) => ({
        facts: factsSchema.parse(jsonIn(text)).facts.map((stated) => ({ ...stated, doubt: 0 })),
        malformed: [],
      }),
    };
  };
}

interface Task<Request, Reply> {
  instruction: string;
  examples: (Request & { reply: Reply })[];
}

/** A prompt whose reply is one JSON field, named `output`. `shown` is what the model sees of a request. */
function fieldTask<Request, Value, Result>(
  { instruction, examples }: Task<Request, Value>,
  field: {
    shown(request: Request): object;
    output: string;
    value: z.ZodType<Value>;
    read(value: Value): Result;
  },
) {
  const schema = z.object({ [field.output]: field.value });
  const opening: Turn[] = [
    ["system", instruction],
    ...examples.flatMap((example) => exchange(field.shown(example), { [field.output]: example.reply })),
  ];
  return (request: Request): Prompt<Result> => ({
    layout: "chat",
    turns: [...opening, ["human", JSON.stringify(field.shown(request))]],
    maxTokens: 120,
    schema,
    read: ({ text }) => field.read(schema.parse(jsonIn(text))[field.output] as Value),
  });
}

const asWording = (text: string) => ({ text: oneLine(text).trim(), doubt: 0 });

type WordingRequest = ClueRequest & { question?: string };

/** `role` is what the request calls the parent. */
function wordingTask(task: Task<WordingRequest, string>, { role, output }: { role: string; output: string }) {
  const shown = ({ sentence, fact, parent, classNoun, question, literal }: WordingRequest) => ({
    sentence,
    fact: factLine(fact),
    [role]: parent,
    kind: classNoun,
    question,
    note: literal ? "Use only the fact's own words." : undefined,
  });
  return fieldTask(task, { shown, output, value: z.string().min(1).max(400), read: asWording });
}

function classifyTask(task: InstructScript["classify"]): PromptFamily["classify"] {
  const shown = ({ text, name }: ClassifyRequest) => ({ text, name });
  return fieldTask(task, { shown, output: "kind", value: z.string().min(1).max(40), read: asWording });
}

function readTask(task: InstructScript["read"]): PromptFamily["read"] {
  return fieldTask(task, {
    shown: ({ text, question }: ReadRequest) => ({ text, question }),
    output: "answers",
    value: z.array(phrase).max(3),
    read: (answers) => ({ answers, doubt: 0 }),
  });
}
