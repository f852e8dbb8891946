import { getDocumentProxy } from "unpdf";
import { sortBy, sumBy } from "../collections.js";

/** A run of text on one baseline. `y` grows down the page, and sizes are in points. */
export interface Line {
  page: number;
  text: string;
  left: number;
  right: number;
  y: number;
  size: number;
}

/** A gap of this many times the letters' size is no space between words. */
const WIDEST_SPACE = 1.1;

/** Each page's lines, in no particular order. */
export async function pdfLines(bytes: Uint8Array): Promise<Line[][]> {
  const pdf = await getDocumentProxy(bytes, { verbosity: 0 }).catch((error) => {
    throw error.name === "PasswordException"
      ? new Error("it is encrypted: save a copy with no password")
      : error;
  });
  try {
    const pages: Line[][] = [];
    for (let page = 1; page <= pdf.numPages; page++) {
      const { items } = await (await pdf.getPage(page)).getTextContent();
      const pieces = items.flatMap((item): Line | [] => {
        // Text on its side is a stamp in the margin, or a label in a figure.
        if (!("str" in item) || !item.str.trim() || Math.abs(item.transform[1]) > Math.abs(item.transform[0]))
          return [];
        const [, , , , left, y] = item.transform;
        return { page, text: item.str, left, right: left + item.width, y: -y, size: item.height };
      });
      pages.push(joinedIntoLines(pieces));
    }
    return pages;
  } finally {
    await pdf.loadingTask.destroy();
  }
}

function joinedIntoLines(pieces: Line[]): Line[] {
  const lines: Line[] = [];
  for (const piece of pieces) {
    const line = lines.at(-1);
    const gap = piece.left - (line?.right ?? 0);
    if (!line || Math.abs(piece.y - line.y) > line.size / 2 || Math.abs(gap) > WIDEST_SPACE * line.size) {
      lines.push({ ...piece });
      continue;
    }
    const isFootnoteMark =
      piece.y < line.y - line.size / 5 && /^[\d*†,]+$/.test(piece.text) && /\D{3}$/.test(line.text);
    if (!isFootnoteMark) line.text += gap > line.size / 8 ? ` ${piece.text}` : piece.text;
    line.right = piece.right;
  }
  return lines;
}

/** Down the page. Where it has two columns, down the left one and then the right, between the lines that span both. */
export function inReadingOrder(page: Line[]): Line[] {
  const lines = sortBy(page, ({ y, left }) => Math.round(y / 3) * 1e4 + left);
  const gutter = gutterOf(lines);
  if (gutter === undefined) return lines;
  const [ordered, rightColumn]: [Line[], Line[]] = [[], []];
  for (const line of lines) {
    if (line.left >= gutter) rightColumn.push(line);
    else if (line.right <= gutter) ordered.push(line);
    else ordered.push(...rightColumn.splice(0), line);
  }
  return [...ordered, ...rightColumn];
}

/** Where a right-hand column starts: the left edge of several lines of prose, each with other prose to its left. */
function gutterOf(lines: Line[]): number | undefined {
  const prose = lines.filter(({ text }) => text.length > 20);
  const beside = prose.filter((line) =>
    prose.some((other) => other.right < line.left && Math.abs(other.y - line.y) < line.size),
  );
  const support = (edge: number) => sumBy(beside, ({ left }) => Number(Math.abs(left - edge) < 2));
  const [best] = sortBy(beside, ({ left }) => -support(left));
  return best && support(best.left) >= 3 ? best.left - 3 : undefined;
}
