import { readFile } from "node:fs/promises";
import { groupBy, sortBy, sumBy } from "../collections.js";
import { joinBlocks, type TextBlock } from "./blocks.js";
import { inReadingOrder, type Line, pdfLines } from "./pdf-lines.js";
import { splitSentences } from "./sentences.js";
import type { ParsedText } from "./types.js";

const PAGE_NUMBER = /^[-–\s]*(?:page )?(?:\d+|[ivx]+)(?: ?(?:of|\/) ?\d+)?[-–\s]*$/i;
const CITATION = /\s?\[\d{1,3}(?:[,–-] ?\d{1,3})*\]/g;
const ENDS_SENTENCE = /[.!?:。！？]["'”’)]?$/;

/** A PDF's headings and paragraphs, each with its page. */
export async function readPdf(path: string): Promise<ParsedText> {
  const pages = await pdfLines(new Uint8Array(await readFile(path)));
  const lines = withoutRunningHeads(pages).flatMap(inReadingOrder);
  if (lines.length === 0) throw new Error("its pages are blank or scanned: run OCR on it first");

  const bySize = [...groupBy(lines, ({ size }) => Math.round(size))];
  const bodySize = sortBy(bySize, ([, own]) => -sumBy(own, ({ text }) => text.length))[0]?.[0] ?? 0;
  const words = new Set(lines.flatMap(({ text }) => text.toLowerCase().match(/\p{L}+(?:-\p{L}+)*/gu) ?? []));
  // Much smaller print is in footnotes and figures, and would cut a paragraph in two.
  const body = lines.filter(({ size }) => size > bodySize * 0.83);
  return joinBlocks(
    paragraphsOf(body).flatMap((paragraph, index): TextBlock[] => {
      const blocks = blocksByPage(paragraph, words);
      return isHeading(paragraph, bodySize)
        ? blocks.map((block) => ({ ...block, headingLevel: Math.min(index, 1) }))
        : blocks;
    }),
  );
}

/** A line at the top or bottom goes if it is level with a page number, or stands as high on another page, its numbers apart. */
function withoutRunningHeads(pages: Line[][]): Line[][] {
  const outermost = pages.flatMap((lines) => {
    const heights = sortBy(new Set(lines.map(({ y }) => Math.round(y))), Number);
    const edges = [...heights.slice(0, 2), ...heights.slice(-2)];
    return lines.filter(({ y }) => edges.includes(Math.round(y)));
  });
  const alike = groupBy(outermost, ({ text, y }) => `${Math.round(y)} ${text.replace(/\d+/g, "")}`);
  const running = new Set([
    ...[...alike.values()].filter((lines) => lines.some(({ page }) => page !== lines[0]?.page)).flat(),
    ...[...groupBy(outermost, ({ page, y }) => `${page} ${Math.round(y)}`).values()]
      .filter((row) => row.some(({ text }) => PAGE_NUMBER.test(text)))
      .flat(),
  ]);
  return pages.map((lines) => lines.filter((line) => !running.has(line)));
}

function paragraphsOf(lines: Line[]): Line[][] {
  const steps = lines.slice(1).map((line, index) => (line.y - (lines[index]?.y ?? 0)) / line.size);
  const usualStep =
    sortBy(
      steps.filter((step) => step > 0.8),
      Number,
    )[Math.floor(steps.length / 4)] ?? 1.2;
  const paragraphs: Line[][] = [];
  for (const line of lines) {
    const open = paragraphs.at(-1);
    const above = open?.at(-1);
    if (open && above && continues(above, line, usualStep)) open.push(line);
    else paragraphs.push([line]);
  }
  return paragraphs;
}

function continues(above: Line, line: Line, usualStep: number): boolean {
  if (Math.abs(above.size - line.size) > 0.6 || /^(?:[•▪◦]|\d\d?\. \p{Lu})/u.test(line.text)) return false;
  const isUnfinished = !ENDS_SENTENCE.test(above.text.trimEnd());
  const isElsewhere = line.page !== above.page || line.y < above.y - line.size;
  if (isElsewhere) return isUnfinished;
  if (line.y - above.y > usualStep * 1.25 * line.size) return false;
  const fallsShort = above.right - above.left < 0.7 * (line.right - line.left);
  if (isUnfinished) return !(fallsShort && /^\p{Lu}/u.test(line.text));
  return !fallsShort && line.left - above.left < line.size / 2;
}

function isHeading(lines: Line[], bodySize: number): boolean {
  const text = lines.map((line) => line.text).join(" ");
  if (text.length > 150 || /[.,;:]$/.test(text) || !/^[\p{Lu}\d]/u.test(text) || !/\p{L}{3}/u.test(text))
    return false;
  return (lines[0]?.size ?? 0) > bodySize * 1.1 || (lines.length === 1 && text.length < 60);
}

/** A paragraph that runs over a page is cut after the sentence that does, so that each sentence is on the page where it starts. */
function blocksByPage(lines: Line[], words: Set<string>): TextBlock[] {
  let text = "";
  const starts = lines.map((line) => {
    const own = line.text.trim();
    text = joinedTo(text, own, words);
    return { page: line.page, start: text.length - own.length };
  });
  const pageOf = ({ start }: { start: number }) => starts.findLast((line) => line.start <= start)?.page;
  return [...groupBy(splitSentences(text), pageOf)].map(([page, sentences]) => ({
    place: { page },
    text: text.slice(sentences[0]?.start, sentences.at(-1)?.end).replace(CITATION, ""),
  }));
}

/** A hyphen at a line's end stays before a capital, or if the document has the same compound elsewhere. */
function joinedTo(text: string, line: string, words: Set<string>): string {
  const before = text.slice(-40).match(/(\p{L}+)[-\u00ad]$/u)?.[1];
  if (!before) return text ? `${text} ${line}` : line;
  const after = line.match(/^\p{Ll}+/u)?.[0];
  return (after && !words.has(`${before}-${after}`.toLowerCase()) ? text.slice(0, -1) : text) + line;
}
