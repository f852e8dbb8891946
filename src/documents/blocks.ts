import type { Block, ParsedText } from "./types.js";

/** A heading or paragraph that has no offsets yet. */
export interface TextBlock extends Omit<Block, "start" | "end"> {
  text: string;
}

/** Makes what looks the same be the same. Control characters go, as they could drive a terminal. */
export function normalised(content: string): string {
  return content
    .normalize("NFC")
    .replace(/\r\n?|[\f\v\u0085\u2028\u2029]/g, "\n")
    .replace(/[^\P{Cc}\n\t]|[\u00ad\u200b\ufeff]/gu, "")
    .replace(/\p{Zs}/gu, " ");
}

/** One text, with each block on a line of its own. */
export function joinBlocks(textBlocks: TextBlock[]): ParsedText {
  const blocks: Block[] = [];
  let text = "";
  for (const { text: raw, ...kind } of textBlocks) {
    const clean = normalised(raw).replace(/\s+/g, " ").trim();
    if (!clean) continue;
    if (text) text += "\n\n";
    blocks.push({ ...kind, start: text.length, end: text.length + clean.length });
    text += clean;
  }
  return { text, blocks };
}
