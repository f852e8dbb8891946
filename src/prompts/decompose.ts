import { z } from "zod";
import type { Prompt } from "../llm/ask.js";
import { oneLine } from "./fact-line.js";

/** In a bridge's second part, this stands for the answer to its first. */
export const FIRST_ANSWER = "#1";

const part = z.string().trim().min(1);

export const decompositionSchema = z.union([
  z.object({ type: z.literal("bridge"), parts: z.tuple([part, part.includes(FIRST_ANSWER)]) }),
  z.object({ type: z.literal("intersection"), parts: z.tuple([part, part]) }),
  z.object({ type: z.literal("other"), parts: z.tuple([]) }),
]);

/** A two-hop question's type, and the one-hop questions that it is made of. */
export type Decomposition = z.output<typeof decompositionSchema>;

export const decompositionReply = ({ type, parts }: Decomposition) =>
  [type, ...parts.map(oneLine)].join("\n");

/** The paper's TypeClassify and DecompQ in one call, for hopsmith's adapter. */
export function decomposePrompt(question: string): Prompt<Decomposition> {
  return {
    layout: "tuned",
    turns: [
      ["system", "split"],
      ["human", oneLine(question)],
    ],
    maxTokens: 140,
    read({ text }) {
      const [type, ...parts] = text.trim().split("\n");
      return decompositionSchema.parse({ type, parts });
    },
  };
}
