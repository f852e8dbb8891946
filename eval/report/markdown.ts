import { unique } from "../../src/collections.js";
import { cellText, type Results } from "./results.js";

/** The figures without the listings, readable in a terminal and ready to paste. */
export function reportMarkdown({ tables }: Results): string {
  const sections = tables
    .filter(({ isListing, rows }) => !isListing && rows.length > 0)
    .map(({ title, rows }) => {
      const columns = unique(rows.flatMap(Object.keys));
      const lines = [columns, ...rows.map((row) => columns.map((column) => cellText(row[column])))].map(
        (cells) => cells.map((cell) => cell.replace(/[\p{Cc}|]/gu, " ")),
      );
      const widths = columns.map((_, index) => Math.max(...lines.map((cells) => cells[index]?.length ?? 0)));
      const drawn = lines
        .toSpliced(
          1,
          0,
          widths.map((width) => "-".repeat(width)),
        )
        .map((cells) => `| ${cells.map((cell, index) => cell.padEnd(widths[index] ?? 0)).join(" | ")} |`);
      return `## ${title}\n\n${drawn.join("\n")}\n`;
    });
  return sections.join("\n");
}
