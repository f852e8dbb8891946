import { sumBy } from "../collections.js";
import { subSpan } from "./phrases.js";
import { splitSentences } from "./sentences.js";
import type { Passage, SourceDocument, Span } from "./types.js";
import { wordsOf } from "./words.js";

/** A passage, its facts and the next reply must fit the model's context together. */
const PASSAGE_LIMIT = { sentences: 7, characters: 1100 };

/** A longer "sentence" is a list or data, and is left out. */
export const LONGEST_SENTENCE = 800;

/** Headings under which a text asks, cites or points elsewhere, and asserts nothing. */
const NOT_CONTENT = new RegExp(
  `^(?:[\\d.]+\\s+)?(?:${[
    "references?(?: list)?|bibliography|works cited|citations|sources|footnotes|endnotes",
    "(?:further|suggested|recommended) readings?|see also|external links|acknowledge?ments?",
    "(?:table of )?contents|learning objectives|answer key",
    "(?:[\\w-]+ ){0,3}exercises?(?: [\\d.]+)?|(?:practice|review) problems|problem set|homework|quiz",
    "(?:review|study|discussion|practice|critical thinking|self-check|[\\w ]+ connections?) questions",
    "multiple choice|free response|true or false|(?:check|test) your \\w+",
  ].join("|")}):?$`,
  "i",
);

const LEANS_BACK = /^(?:He|She|It|They|His|Her|Its|Their|This|These|Those|Both|There|Such)\b/;

interface Piece {
  span: Span;
  paragraphStart: number;
}

/** Cuts a document into passages that never cross a heading. */
export function passagesOf(document: SourceDocument): Passage[] {
  const { source, text, hash } = document;
  const runs: { headings: Span[]; pieces: Piece[] }[] = [];
  let outline: { level: number; span: Span }[] = [];
  let run: Piece[] | undefined;
  let chunk: string | undefined;

  for (const { headingLevel, place, start, end } of document.blocks) {
    const block = { source, start, end, text: text.slice(start, end), ...place };
    // A user's chunks need have nothing to do with each other.
    if (place?.chunk !== chunk) [chunk, outline, run] = [place?.chunk, [], undefined];
    if (headingLevel !== undefined) {
      outline = [
        ...outline.filter(({ level }) => level < headingLevel),
        { level: headingLevel, span: block },
      ];
      run = undefined;
    } else if (!outline.some(({ level, span }) => level > 0 && NOT_CONTENT.test(span.text))) {
      const pieces = splitSentences(block.text)
        .map((range) => ({ span: subSpan(block, range), paragraphStart: start }))
        .filter(({ span }) => assertsSomething(span.text));
      if (!pieces[0]) continue;
      if (!run || !continuesRun(pieces, run)) {
        run = [];
        runs.push({ headings: outline.map(({ span }) => span), pieces: run });
      }
      for (const piece of pieces) run.push(piece);
    }
  }

  return runs.flatMap(({ headings, pieces }) =>
    cutToSize(pieces).map((part) => {
      const passage: Passage = { document, headings, sentences: [] };
      const idAt = (offset: number) => `${hash.slice(0, 12)}:${offset}`;
      passage.sentences = part.map(({ span, paragraphStart }) => ({
        id: idAt(span.start),
        span,
        paragraphId: idAt(paragraphStart),
        passage,
      }));
      return passage;
    }),
  );
}

function assertsSomething(sentence: string): boolean {
  if (sentence.length > LONGEST_SENTENCE || /[?？]$/.test(sentence)) return false;
  return sentence.endsWith("。") || wordsOf(sentence).length >= 3;
}

/** A paragraph is read with the one before when it opens with a pronoun, or is one of a list's items. */
function continuesRun(paragraph: Piece[], run: Piece[]): boolean {
  const opening = paragraph[0]?.span.text ?? "";
  const before = run.at(-1)?.span.text ?? "";
  return LEANS_BACK.test(opening) || (paragraph.length === 1 && !/[.!。]["'”’)]?$/.test(before));
}

/** Cuts into even parts, and where it can, not in front of a sentence that leans on the one before. */
function cutToSize(pieces: Piece[]): Piece[][] {
  const characters = sumBy(pieces, ({ span }) => span.text.length);
  if (pieces.length <= PASSAGE_LIMIT.sentences && characters <= PASSAGE_LIMIT.characters) return [pieces];
  const middle = Math.floor(pieces.length / 2);
  const cut =
    [0, 1, -1, 2, -2]
      .map((shift) => middle + shift)
      .find((at) => at > 0 && at < pieces.length && !LEANS_BACK.test(pieces[at]?.span.text ?? "")) ?? middle;
  return [...cutToSize(pieces.slice(0, cut)), ...cutToSize(pieces.slice(cut))];
}
