import type { Block, ParsedText } from "./types.js";
import { isCapitalised, isFunctionWord, wordsOf } from "./words.js";

const LIST_MARKER = /^\s*(?:[-*•]|\d{1,3}[.)])\s+/;
const SENTENCE_END = /[.!?:。！？]["'”’)]?$/;

/** Nobody wraps lines wider than this, so a longer line that ends a sentence also ends a paragraph. */
const WIDEST_WRAP = 120;

/** Finds the paragraphs and headings of plain text, and joins hard-wrapped lines. */
export function parsePlainText(content: string): ParsedText {
  const blocks: Block[] = [];
  let text = "";
  const paragraphs = content.split(/\n(?:[^\S\n]*\n)+/).filter((paragraph) => paragraph.trim());

  for (const paragraph of paragraphs) {
    const lines = paragraph.split("\n").filter((line) => line.trim() && !/^\s*[-=_*]{3,}\s*$/.test(line));
    let open: Block | undefined;
    for (const [index, raw] of lines.entries()) {
      const isWrapped = open !== undefined && continues(lines[index - 1] ?? "", raw);
      if (text) text += isWrapped ? " " : index === 0 ? "\n\n" : "\n";
      const line = { start: text.length, text: raw.trim().replace(/[^\S\n]{2,}|\t/g, " ") };
      text += line.text;
      if (open && isWrapped) {
        open.end = text.length;
      } else if (index === 0 && isHeading(line.text, lines[1])) {
        blocks.push({ headingLevel: line.start === 0 ? 0 : 1, start: line.start, end: text.length });
      } else {
        open = { start: line.start + (line.text.match(LIST_MARKER)?.[0].length ?? 0), end: text.length };
        blocks.push(open);
      }
    }
  }
  return { text, blocks };
}

function continues(previous: string, line: string): boolean {
  const endedSentence = SENTENCE_END.test(previous.trimEnd());
  if (LIST_MARKER.test(line) && (endedSentence || !/^\s*\d/.test(line) || LIST_MARKER.test(previous)))
    return false;
  return !(endedSentence && previous.length > WIDEST_WRAP);
}

function isHeading(line: string, next: string | undefined): boolean {
  const words = wordsOf(line);
  if (words.length > 10 || /[.,;:!。！]["'”’)]?$/.test(line) || /^[-*•]\s/.test(line)) return false;
  // Directly above more text, it could be the first line of a wrapped sentence: only a title's case tells.
  const inTitleCase = words.every((word) => isCapitalised(word) || isFunctionWord(word) || /^\d/.test(word));
  if (next === undefined) return inTitleCase || words.length <= 6;
  return inTitleCase && isCapitalised(next.trim()) && !isFunctionWord(words.at(-1) ?? "") && line.length < 45;
}
