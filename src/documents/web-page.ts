import { Readability } from "@mozilla/readability";
import { parseHTML } from "linkedom";
import { joinBlocks } from "./blocks.js";
import { htmlBlocks } from "./html-blocks.js";
import type { ParsedText } from "./types.js";

/** Citation marks, and the link that follows a heading. */
const MARKS = /(?<=\S)\[(?:\d{1,3}|citation needed|edit)\]|(?: #| ?¶)\s*$/g;

/** The article of a page, without its menus. Nothing that the page refers to is fetched or run. */
export function parseWebPage(html: string): ParsedText {
  // A fragment needs a body to stand in.
  const { document } = parseHTML(/<body[\s>]/i.test(html) ? html : `<html><body>${html}</body></html>`);
  const { title, content } = new Readability(document, { keepClasses: true }).parse() ?? {};
  const blocks = htmlBlocks(content ?? "").map((block) => ({
    ...block,
    text: block.text.replace(MARKS, ""),
  }));
  return joinBlocks(blocks.length > 0 ? [{ headingLevel: 0, text: title ?? "" }, ...blocks] : []);
}
