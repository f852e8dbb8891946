import { parse } from "csv-parse/sync";
import { joinBlocks, normalised, type TextBlock } from "./blocks.js";
import { parsePlainText } from "./plain-text.js";
import type { ParsedText } from "./types.js";

type Fields = Record<string, unknown>;

/** What people and libraries call each field, in lower case with nothing between the words. */
const NAMES = {
  text: ["text", "pagecontent", "content", "chunk", "passage", "body"],
  id: ["id", "chunkid", "docid"],
  title: ["title", "heading"],
};

function fieldOf(record: Fields, role: keyof typeof NAMES): string | undefined {
  const fields = new Map(
    Object.entries({ ...Object(record.metadata), ...record })
      .filter(([, value]) => typeof value === "string" || typeof value === "number")
      .map(([name, value]) => [name.toLowerCase().replace(/[\s_-]/g, ""), String(value)]),
  );
  return NAMES[role].map((name) => fields.get(name)).find((value) => value !== undefined);
}

/** A user's own chunks as one text. A chunk with no id is known by its number, from 1. */
export function parseChunks(records: object[]): ParsedText {
  return joinBlocks(
    records.flatMap((record, index): TextBlock[] => {
      const [content, id, title] = (["text", "id", "title"] as const).map((role) =>
        fieldOf(Object(record), role),
      );
      if (content === undefined)
        throw new Error(`record ${index + 1} has no field called text, content or pageContent`);
      const place = { chunk: id || String(index + 1) };
      const { text, blocks } = parsePlainText(normalised(content));
      const own = blocks.map(({ start, end, ...kind }) => ({ ...kind, place, text: text.slice(start, end) }));
      return title ? [{ headingLevel: 0, place, text: title }, ...own] : own;
    }),
  );
}

export function parseJsonLines(content: string): ParsedText {
  const records = content.split(/\r\n?|\n/).flatMap((line, index) => {
    try {
      return line.trim() ? [JSON.parse(line)] : [];
    } catch {
      throw new Error(`line ${index + 1} is not valid JSON`);
    }
  });
  return parseChunks(records);
}

/** The header is the first row that names a text column, and its first separator is the file's. */
export function parseTable(content: string): ParsedText {
  const lines = content.split(/\r\n?|\n/);
  const isHeader = (line: string) =>
    fieldOf(Object.fromEntries(line.split(/[,;\t|]/).map(asKey)), "text") !== undefined;
  const start = lines.findIndex(isHeader);
  if (start < 0) throw new Error("no column is called text, content or pageContent");
  const delimiter = lines[start]?.match(/[,;\t|]/)?.[0] ?? ",";
  const options = { delimiter, columns: true, trim: true, relax_quotes: true, from_line: start + 1 } as const;
  return parseChunks(
    parse<Fields>(lines.join("\n"), {
      ...options,
      skip_empty_lines: true,
      skip_records_with_empty_values: true,
    }),
  );
}

const asKey = (cell: string) => [cell.replaceAll('"', ""), ""];
