import type { Span } from "./types.js";

export interface Range {
  start: number;
  end: number;
}

/** Lower case with plain quotes and hyphens, each character staying at its offset. */
export function fold(text: string): string {
  return text
    .replaceAll("İ", "i")
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[‐‑–]/g, "-")
    .replace(/\s/g, " ");
}

/** Scripts that put no spaces between words are left out, since a word there may start anywhere. */
const WORD_CHARACTER = /(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{M}\p{N}]/u;

const splitsWord = (text: string, at: number) =>
  WORD_CHARACTER.test(text[at - 1] ?? "") && WORD_CHARACTER.test(text[at] ?? "");

/** Where `phrase` stands in `text` as whole words, whatever the case. */
export function findPhrase(text: string, phrase: string): Range[] {
  const [haystack, needle] = [fold(text), fold(phrase)];
  const found: Range[] = [];
  if (needle === "") return found;
  for (let start = haystack.indexOf(needle); start >= 0; ) {
    const end = start + needle.length;
    const whole = !splitsWord(haystack, start) && !splitsWord(haystack, end);
    if (whole) found.push({ start, end });
    start = haystack.indexOf(needle, whole ? end : start + 1);
  }
  return found;
}

export const hasPhrase = (text: string, phrase: string) => findPhrase(text, phrase).length > 0;

/** `range` counts from the start of `span`. */
export function subSpan(span: Span, { start, end }: Range): Span {
  return {
    ...span,
    start: span.start + start,
    end: span.start + end,
    text: span.text.slice(start, end),
  };
}

export const contains = (outer: Range, inner: Range) => outer.start <= inner.start && inner.end <= outer.end;
