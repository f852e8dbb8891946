import { groupBy, sortBy } from "../../src/collections.js";
import type { Corpus } from "../../src/documents/corpus.js";
import { splitSentences } from "../../src/documents/sentences.js";
import type { Span } from "../../src/documents/types.js";
import { contentStems } from "../../src/documents/words.js";
import { seededFraction } from "../../src/hash.js";
import type { Question } from "../../src/question.js";
import type { MultiHopRecord } from "../data/multi-hop.js";
import { evidenceFrom } from "../data/multi-hop-record.js";

/** A question with the texts that a reader is shown. */
export interface Exam {
  question: string;
  answers: string[];
  fullText: string;
  /** The same without one piece of evidence. */
  withheldText: string;
}

/** `context` resolves a pronoun in the evidence. `other` may serve as a distractor. */
interface Line {
  title: string;
  text: string;
  role: "evidence" | "context" | "other";
}

/** With the evidence alone, a reader could pick the only thing of the right kind. */
const DISTRACTORS = 4;

export function examOfQuestion(
  { question, answer, answerAliases, steps }: Question,
  corpus: Corpus,
  seed: number,
): Exam {
  const starts = (spans: Span[]) => new Set(spans.map(({ start }) => start));
  const evidence = starts(steps.map((step) => step.evidence));
  const context = starts(steps.flatMap((step) => step.context));
  const restated = starts(steps.flatMap((step) => step.alsoStatedIn));
  const lines = corpus.sentences.flatMap(({ span: { start, text }, passage }): Line | [] => {
    const role = evidence.has(start) ? "evidence" : context.has(start) ? "context" : "other";
    return role === "other" && restated.has(start)
      ? []
      : { title: passage.headings.at(-1)?.text ?? "", text, role };
  });
  return examOf(question, [answer, ...answerAliases], lines, seed);
}

/** MuSiQue marks whole paragraphs as evidence, so there a paragraph is what is withheld. */
export function examOfRecord(
  { question, answer, answerAliases, paragraphs, evidence }: MultiHopRecord,
  seed: number,
): Exam {
  const lines = paragraphs.flatMap(({ title, sentences }) =>
    sentences.flatMap((piece): Line[] => {
      const text = piece.trim();
      if (evidence.includes(evidenceFrom(title, text))) return [{ title, text, role: "evidence" }];
      return splitSentences(text).map(({ start, end }) => ({
        title,
        text: text.slice(start, end),
        role: "other",
      }));
    }),
  );
  return examOf(question, [answer, ...answerAliases], lines, seed);
}

function examOf(question: string, answers: string[], lines: Line[], seed: number): Exam {
  const asked = new Set(contentStems(question));
  const likeness = ({ text }: Line) => new Set(contentStems(text).filter((stem) => asked.has(stem))).size;
  const withRole = (wanted: Line["role"]) => lines.filter(({ role }) => role === wanted);
  const distractors = sortBy(withRole("other"), (line) => -likeness(line)).slice(0, DISTRACTORS);
  const shown = lines.filter((line) => line.role !== "other" || distractors.includes(line));
  const [withheld] = sortBy(withRole("evidence"), ({ text }) => seededFraction(seed, question, text));
  return {
    question,
    answers,
    fullText: textOf(shown),
    withheldText: textOf(shown.filter((line) => line !== withheld)),
  };
}

function textOf(lines: Line[]): string {
  return [...groupBy(lines, ({ title }) => title)]
    .map(([title, group]) => `${title && `${title}: `}${group.map(({ text }) => text).join(" ")}`)
    .join("\n");
}
