import { z } from "zod";
import { factLineSchema } from "./fact-line.js";

const text = z.string().trim().min(1);
const clueExample = z.strictObject({ sentence: text, fact: factLineSchema, parent: text, reply: text });
const rewriteExample = clueExample.extend({ question: text });

const task = <Example extends z.ZodType>(example: Example) =>
  z.strictObject({ instruction: text, examples: z.array(example).default([]) });

/** What the `instruct` prompts say: for each task, an instruction and worked examples. */
export const instructScriptSchema = z.strictObject({
  facts: task(z.strictObject({ title: text.optional(), sentence: text, reply: z.array(factLineSchema) })),
  classify: task(z.strictObject({ text, name: text, reply: text })),
  initial: task(clueExample),
  describe: task(clueExample),
  bridge: task(rewriteExample),
  intersection: task(rewriteExample),
  read: task(z.strictObject({ text, question: text, reply: z.array(text) })),
});

export type InstructScript = z.output<typeof instructScriptSchema>;

const DIRECTED = {
  sentence: "Glass Harvest is a film directed by Nora Quill.",
  fact: "Glass Harvest | was directed by | Nora Quill",
};
const BORN = { sentence: "Quill was born in Ferrow.", fact: "Nora Quill | was born in | Ferrow" };
const MADE = { sentence: "The pancreas makes insulin.", fact: "pancreas | makes | insulin" };
const FILM = `${DIRECTED.sentence} It stars Ben Tolland and Ann Roe. ${BORN.sentence}`;

export const DEFAULT_SCRIPT: InstructScript = instructScriptSchema.parse({
  facts: {
    instruction:
      "List the facts that each sentence states, as JSON. Copy the subject and the object from the text, one thing each. Replace a pronoun or short name by the full name. Leave out what is denied, doubted or asked.",
    examples: [
      { title: "Glass Harvest", sentence: DIRECTED.sentence, reply: [DIRECTED.fact] },
      { sentence: "Some say, wrongly, that it was shot in Peru.", reply: [] },
      {
        sentence: "Quill, who was born in Ferrow, won the Amber Award in 1995.",
        reply: [BORN.fact, "Nora Quill | won | Amber Award | in 1995"],
      },
    ],
  },
  classify: {
    instruction:
      'Say what kind of thing the name stands for, in one or two plain words. Any human is a "person". Reply in JSON.',
    examples: [
      { text: DIRECTED.sentence, name: "Glass Harvest", reply: "film" },
      { text: DIRECTED.sentence, name: "Nora Quill", reply: "person" },
      { text: MADE.sentence, name: "pancreas", reply: "organ" },
    ],
  },
  initial: {
    instruction:
      "Write one question that the fact answers with the given answer. Name the fact's other argument, and never the answer. Reply in JSON.",
    examples: [
      { ...DIRECTED, parent: "Nora Quill", reply: "Who directed Glass Harvest?" },
      { ...MADE, parent: "pancreas", reply: "What makes insulin?" },
      { ...BORN, parent: "Ferrow", reply: "Where was Nora Quill born?" },
    ],
  },
  describe: {
    instruction:
      "Describe the thing to hide in one short noun phrase made from the fact. Name the fact's other argument, and never the thing itself. Reply in JSON.",
    examples: [
      { ...DIRECTED, parent: "Glass Harvest", reply: "the film directed by Nora Quill" },
      { ...BORN, parent: "Ferrow", reply: "the place where Nora Quill was born" },
      { ...MADE, parent: "pancreas", reply: "the organ that makes insulin" },
    ],
  },
  bridge: {
    instruction:
      "Rewrite the question: replace the name to hide by a description made from the fact. Change nothing else. Reply in JSON.",
    examples: [
      {
        ...DIRECTED,
        parent: "Glass Harvest",
        question: "Who stars in Glass Harvest?",
        reply: "Who stars in the film directed by Nora Quill?",
      },
      {
        ...MADE,
        parent: "insulin",
        question: "What does insulin lower?",
        reply: "What does the substance that the pancreas makes lower?",
      },
    ],
  },
  intersection: {
    instruction:
      "Rewrite the question: add the fact as one more restriction on the thing to narrow, without naming that thing. Keep all that the question says. Reply in JSON.",
    examples: [
      {
        ...BORN,
        parent: "Nora Quill",
        question: "Who won the Amber Award?",
        reply: "Who won the Amber Award and was born in Ferrow?",
      },
      {
        ...DIRECTED,
        parent: "Glass Harvest",
        question: "Who stars in the film shot in Peru?",
        reply: "Who stars in the film shot in Peru and directed by Nora Quill?",
      },
    ],
  },
  read: {
    instruction:
      "List every answer that the text gives to the question, in the text's own words. If the text does not tell, list none. Reply in JSON.",
    examples: [
      { text: FILM, question: "Where was Nora Quill born?", reply: ["Ferrow"] },
      { text: FILM, question: "Where was Ben Tolland born?", reply: [] },
      { text: FILM, question: "Who stars in Glass Harvest?", reply: ["Ben Tolland", "Ann Roe"] },
      { text: MADE.sentence, question: "What is the organ that makes insulin?", reply: ["pancreas"] },
    ],
  },
} satisfies z.input<typeof instructScriptSchema>);
