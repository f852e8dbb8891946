import MarkdownIt from "markdown-it";
import { joinBlocks } from "./blocks.js";
import { htmlBlocks } from "./html-blocks.js";
import type { ParsedText } from "./types.js";

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n(?=\s*[\w#"'-].*[:=])([\s\S]*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|$)/;

/** Markdown inside such a line's tag is meant to be rendered, which CommonMark does only after a blank line. */
const LONE_BLOCK_TAG = /^<\/?(?:div|section|aside|figure|figcaption|details)\b[^>\n]*>[ \t]*$/gm;

/** Marks of other dialects, which CommonMark leaves in the text. */
const LEFTOVERS = [
  /\{:[^{}]*\}|\{#[\w-]+\}/g, // kramdown attributes and heading ids
  /\{\{[<%][^{}]*[%>]\}\}|\{%[^{}]*%\}/g, // Hugo and Liquid tags
  /^\[\^[^\]]{1,40}\]:[\s\S]*|(?<=\S)\[(?:\^[^\]]{1,40}|\d{1,3}|citation needed)\](?!\w)/g, // footnotes
  / ?\((?:see )?\[link\]\w{0,3}\)/g, // cross-references with no text of their own
  /\n\^$|^:::.*$|^\[![A-Z]+\]|^\$\$[\s\S]*\$\$$/gm, // block ends, admonition markers, display maths
];

/** Renders Markdown to clean text: a heading, paragraph, list item or table row a block. */
export function parseMarkdown(content: string): ParsedText {
  const frontMatter = content.match(FRONT_MATTER);
  const title = frontMatter?.[2]?.match(/^title\s*[:=]\s*(["']?)([^>|\n].*?)\1\s*$/m)?.[2];
  const body = content.slice(frontMatter?.[0].length ?? 0).replace(LONE_BLOCK_TAG, "$&\n");
  const rendered = htmlBlocks(new MarkdownIt({ html: true }).render(body));
  const blocks = [{ headingLevel: 0, text: title ?? "" }, ...rendered];
  return joinBlocks(blocks.map((block) => ({ ...block, text: withoutLeftovers(block.text) })));
}

function withoutLeftovers(text: string): string {
  const clean = LEFTOVERS.reduce((rest, leftover) => rest.replace(leftover, ""), text.trim());
  return clean.replace(/\n: /g, ": "); // a definition under its term
}
