import { slotFor } from "../../src/chains/splice.js";
import type { Prompt, Turn } from "../../src/llm/ask.js";
import { type Decomposition, decomposePrompt, decompositionReply } from "../../src/prompts/decompose.js";
import { tuned, tunedReply } from "../../src/prompts/tuned.js";
import type { ClueRequest, FactsRequest } from "../../src/prompts/types.js";
import type { StepType } from "../../src/question.js";

/** One reply to learn, under the very prompt that inference uses. */
export interface Lesson {
  task: "facts" | "classify" | "initial" | "describe" | "rewrite" | "read" | "decompose";
  turns: Turn[];
  reply: string;
}

const lesson = (task: Lesson["task"], { turns }: Prompt<unknown>, reply: string): Lesson => ({
  task,
  turns,
  reply,
});

export function factsLessons(title: string, sentences: FactsRequest["earlier"]): Lesson[] {
  return sentences.map(({ sentence, facts }, index) =>
    lesson(
      "facts",
      tuned.facts({ title, earlier: sentences.slice(0, index), sentence }),
      tunedReply.facts(facts),
    ),
  );
}

export const classifyLesson = (text: string, name: string, classNoun: string) =>
  lesson("classify", tuned.classify({ text, name }), classNoun);

export const readLesson = (text: string, question: string, answers: string[]) =>
  lesson("read", tuned.read({ text, question }), tunedReply.read(answers));

export const decomposeLesson = (question: string, decomposition: Decomposition) =>
  lesson("decompose", decomposePrompt(question), decompositionReply(decomposition));

export const wordingLesson = (task: "initial" | "describe", clue: ClueRequest, wording: string) =>
  lesson(task, tuned[task](clue), wording);

/** Each rung of a ladder, as written from the one below it. A bridge that only replaced a name teaches a description too. */
export function ladderLessons(steps: (ClueRequest & { type: StepType; question: string })[]): Lesson[] {
  return steps.flatMap(({ type, question, ...clue }, index) => {
    if (type === "initial") return [wordingLesson(type, clue, question)];
    const previous = steps[index - 1]?.question ?? "";
    const rewrite = lesson("rewrite", tuned.rewrite({ ...clue, type, question: previous }), question);
    const description = type === "bridge" && splicedIn(previous, question, clue.parent);
    return description ? [rewrite, wordingLesson("describe", clue, description)] : [rewrite];
  });
}

function splicedIn(previous: string, question: string, name: string): string | undefined {
  const slot = slotFor(previous, { name, aliases: [] }, []);
  if (!slot) return undefined;
  const [before, after] = [previous.slice(0, slot.start), previous.slice(slot.end)];
  const isKept = question.startsWith(before) && question.endsWith(after);
  return isKept ? question.slice(before.length, question.length - after.length) : undefined;
}
