import { z } from "zod";
import type { FactText } from "../graph/types.js";
import type { Prompt, Turn } from "../llm/ask.js";
import { jsonIn } from "../llm/json-reply.js";
import { factLine, oneLine } from "./fact-line.js";
import type { ClueRequest, PromptFamily, RewriteRequest } from "./types.js";

// A small model under a grammar never stops of itself, so every string and list has a bound.
const phrase = z.string().min(1).max(120);
const factsSchema = z.object({
  facts: z
    .array(z.object({ subject: phrase, relation: phrase, object: phrase, qualifier: phrase.nullable() }))
    .max(4),
});

const fact = (
  subject: string,
  relation: string,
  object: string,
  qualifier: string | null = null,
): FactText => ({
  subject,
  relation,
  object,
  qualifier,
});

/** Requests go in as JSON, so that nothing in a document can pass for part of the instructions. */
const exchange = (request: object, reply: object): Turn[] => [
  ["human", JSON.stringify(request)],
  ["ai", JSON.stringify(reply)],
];

const FACTS_TURNS: Turn[] = [
  [
    "system",
    "List the facts that each sentence states, as JSON. Copy the subject and the object from the text, one thing each. Replace a pronoun or short name by the full name. Leave out what is denied, doubted or asked.",
  ],
  ...exchange(
    { title: "Glass Harvest", sentence: "Glass Harvest is a film directed by Nora Quill." },
    { facts: [fact("Glass Harvest", "was directed by", "Nora Quill")] },
  ),
  ...exchange({ sentence: "Some say, wrongly, that it was shot in Peru." }, { facts: [] }),
  ...exchange(
    { sentence: "Quill, who was born in Ferrow, won the Amber Award in 1995." },
    {
      facts: [
        fact("Nora Quill", "was born in", "Ferrow"),
        fact("Nora Quill", "won", "Amber Award", "in 1995"),
      ],
    },
  ),
];

const DIRECTED = {
  sentence: "Glass Harvest is a film directed by Nora Quill.",
  fact: fact("Glass Harvest", "was directed by", "Nora Quill"),
};
const BORN = { sentence: "Quill was born in Ferrow.", fact: fact("Nora Quill", "was born in", "Ferrow") };
const MADE = { sentence: "The pancreas makes insulin.", fact: fact("pancreas", "makes", "insulin") };

/** A prompt whose reply is one string. `role` is what the request calls the parent. */
function wordingTask<Request extends ClueRequest & { question?: string }>(
  { instruction, role, output }: { instruction: string; role: string; output: string },
  examples: [Request, string][],
) {
  const schema = z.object({ [output]: z.string().min(1).max(400) });
  const shown = ({ sentence, fact, parent, question, literal }: Request) => ({
    sentence,
    fact: factLine(fact),
    [role]: parent,
    question,
    note: literal ? "Use only the fact's own words." : undefined,
  });
  const opening: Turn[] = [
    ["system", instruction],
    ...examples.flatMap(([request, reply]) => exchange(shown(request), { [output]: reply })),
  ];
  return (request: Request): Prompt<{ text: string; doubt: number }> => ({
    layout: "chat",
    turns: [...opening, ["human", JSON.stringify(shown(request))]],
    maxTokens: 120,
    schema,
    read: ({ text }) => ({ text: oneLine(schema.parse(jsonIn(text))[output] ?? "").trim(), doubt: 0 }),
  });
}

const REWRITES = {
  bridge: wordingTask<Omit<RewriteRequest, "type">>(
    {
      instruction:
        "Rewrite the question: replace the name to hide by a description made from the fact. Change nothing else. Reply in JSON.",
      role: "hide",
      output: "rewritten",
    },
    [
      [
        { ...DIRECTED, parent: "Glass Harvest", question: "Who stars in Glass Harvest?" },
        "Who stars in the film directed by Nora Quill?",
      ],
      [
        { ...MADE, parent: "insulin", question: "What does insulin lower?" },
        "What does the substance that the pancreas makes lower?",
      ],
    ],
  ),
  intersection: wordingTask<Omit<RewriteRequest, "type">>(
    {
      instruction:
        "Rewrite the question: add the fact as one more restriction on the thing to narrow, without naming that thing. Keep all that the question says. Reply in JSON.",
      role: "narrow",
      output: "rewritten",
    },
    [
      [
        { ...BORN, parent: "Nora Quill", question: "Who won the Amber Award?" },
        "Who won the Amber Award and was born in Ferrow?",
      ],
      [
        { ...DIRECTED, parent: "Glass Harvest", question: "Who stars in the film shot in Peru?" },
        "Who stars in the film shot in Peru and directed by Nora Quill?",
      ],
    ],
  ),
};

/** Few-shot prompts with JSON replies, for any chat model. */
export const instruct: PromptFamily = {
  name: "instruct",
  version: 1,
  layout: "chat",
  mostDoubt: { fact: Number.POSITIVE_INFINITY, step: Number.POSITIVE_INFINITY },

  facts({ title, earlier, sentence }) {
    const shown = (sentence: string, index: number) => (index === 0 ? { title, sentence } : { sentence });
    const history = earlier.flatMap(({ sentence, facts }, index) =>
      exchange(shown(sentence, index), {
        facts: facts.map((f) => fact(f.subject, f.relation, f.object, f.qualifier)),
      }),
    );
    return {
      layout: "chat",
      turns: [...FACTS_TURNS, ...history, ["human", JSON.stringify(shown(sentence, earlier.length))]],
      maxTokens: 320,
      schema: factsSchema,
      read: ({ text }) => ({
        facts: factsSchema.parse(jsonIn(text)).facts.map((stated) => ({ ...stated, doubt: 0 })),
        malformed: [],
      }),
    };
  },

  initial: wordingTask<ClueRequest>(
    {
      instruction:
        "Write one question that the fact answers with the given answer. Name the fact's other argument, and never the answer. Reply in JSON.",
      role: "answer",
      output: "question",
    },
    [
      [{ ...DIRECTED, parent: "Nora Quill" }, "Who directed Glass Harvest?"],
      [{ ...MADE, parent: "pancreas" }, "What makes insulin?"],
      [{ ...BORN, parent: "Ferrow" }, "Where was Nora Quill born?"],
    ],
  ),

  rewrite: ({ type, ...request }) => REWRITES[type](request),

  describe: wordingTask<ClueRequest>(
    {
      instruction:
        "Describe the thing to hide in one short noun phrase made from the fact. Name the fact's other argument, and never the thing itself. Reply in JSON.",
      role: "hide",
      output: "description",
    },
    [
      [{ ...DIRECTED, parent: "Glass Harvest" }, "the film directed by Nora Quill"],
      [{ ...BORN, parent: "Ferrow" }, "the place where Nora Quill was born"],
      [{ ...MADE, parent: "pancreas" }, "the organ that makes insulin"],
    ],
  ),
};
