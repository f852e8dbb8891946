import { chunksOf } from "../../src/collections.js";
import type { Turn } from "../../src/llm/ask.js";
import type { ModelChoice } from "../../src/llm/open-model.js";
import { ReplyError } from "../../src/llm/reply-error.js";
import { oneLine } from "../../src/prompts/fact-line.js";
import type { Lab } from "../lab/lab.js";
import { runPython, toolPath } from "../lab/tools.js";

/** An empty `text` means closed-book. */
export interface Reading {
  question: string;
  text: string;
}

/** A QA system that had no part in making the questions. */
export interface Reader {
  name: string;
  needsText: boolean;
  /** Each group is one question under several conditions. */
  answer(groups: Reading[][]): Promise<string[][]>;
}

const EXTRACTIVE_MODEL = "distilbert/distilbert-base-cased-distilled-squad";
const QUESTIONS_A_PROCESS = 250;
const QUESTIONS_AT_ONCE = 8;

const request = ({ question, text }: Reading): Turn => [
  "human",
  `${text ? `Text: ${oneLine(text)}\n` : ""}Question: ${oneLine(question)}`,
];

const OPENING: Turn[] = [
  [
    "system",
    "Answer each question in as few words as you can. Use the text if there is one. If you do not know, guess.",
  ],
  request({
    text: "Glass Harvest is a film directed by Nora Quill. Ben Tolland was born in Ashcombe. Quill was born in Ferrow.",
    question: "Where was the director of Glass Harvest born?",
  }),
  ["ai", "Ferrow"],
  request({ text: "", question: "Which organ makes the hormone that lowers blood sugar?" }),
  ["ai", "pancreas"],
];

export async function chatReader(lab: Lab, choice: ModelChoice): Promise<Reader> {
  const ask = await lab.asker(await lab.model("chat reader", choice));
  lab.notePrompts({ name: "chat-reader", version: "1" });
  const answer = (reading: Reading) =>
    ask(
      {
        layout: "chat",
        turns: [...OPENING, request(reading)],
        maxTokens: 20,
        oneLine: true,
        read: ({ text }) => text,
      },
      0,
      { signal: lab.signal },
    ).catch((error) => {
      // An answer that runs on is scored as far as it goes.
      if (error instanceof ReplyError) return error.reply;
      throw error;
    });
  // One after another, so that each prompt finds the start of the one before still in the model.
  const answerInTurn = async (group: Reading[]) => {
    const answers = [];
    for (const reading of group) answers.push(await answer(reading));
    return answers;
  };
  return {
    name: "chat",
    needsText: false,
    answer: (groups) => lab.map("The chat reader is answering", groups, QUESTIONS_AT_ONCE, answerInTurn),
  };
}

export function extractiveReader(lab: Lab): Reader {
  toolPath("reader"); // If it is missing, say so before the long work.
  const read = (groups: Reading[][]) =>
    lab.once([EXTRACTIVE_MODEL, groups], () =>
      runPython<{ answers: string[][]; sha256: string }>(
        "reader",
        "run_reader",
        { model: EXTRACTIVE_MODEL, groups },
        lab.signal,
      ),
    );
  return {
    name: "extractive",
    needsText: true,
    async answer(groups) {
      const outputs = await lab.map(
        "The extractive reader is answering",
        chunksOf(groups, QUESTIONS_A_PROCESS),
        1,
        read,
      );
      lab.used.models.push({
        role: "extractive reader",
        name: EXTRACTIVE_MODEL,
        sha256: outputs[0]?.sha256 ?? null,
      });
      return outputs.flatMap(({ answers }) => answers);
    },
  };
}
