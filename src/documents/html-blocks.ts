import { type AnyNode, type Element, isTag, isText } from "domhandler";
import { DomUtils, parseDocument } from "htmlparser2";
import type { TextBlock } from "./blocks.js";
import { wordSet } from "./words.js";

const BLOCK_TAGS = wordSet("p div li ul ol dl dt dd blockquote section article aside details summary hr");
const SKIPPED_TAGS = wordSet("pre script style svg math nav figure form iframe template noscript head");

/** How textbooks and site generators label what is set for the reader to do, or cited. */
const SKIPPED_ROLE =
  /\b(?:exercises?|problem|solution|quiz|footnotes?|references|bibliography|interactive|click-and-explore|learning-objectives)\b/;

/** The prose and headings of an HTML fragment, in reading order. */
export function htmlBlocks(html: string): TextBlock[] {
  return blocksOf(parseDocument(html).children);
}

function blocksOf(nodes: AnyNode[]): TextBlock[] {
  const blocks: TextBlock[] = [];
  let text = "";
  const endBlock = (kind: Omit<TextBlock, "text"> = {}) => {
    if (text.trim()) blocks.push({ ...kind, text });
    text = "";
  };

  const visit = (node: AnyNode): void => {
    if (isText(node)) text += node.data;
    if (!isTag(node) || isSkipped(node)) return;
    if (node.name === "br" || node.attribs["data-type"] === "newline") text += " ";
    const headingLevel = Number(node.name.match(/^h([1-6])$/)?.[1]);
    const isBlock = BLOCK_TAGS.has(node.name) || node.name === "table" || headingLevel > 0;
    if (isBlock) endBlock();
    if (node.name === "table") for (const row of tableRows(node)) blocks.push({ text: row });
    else node.children.forEach(visit);
    if (isBlock) endBlock(headingLevel ? { headingLevel } : {});
  };

  nodes.forEach(visit);
  endBlock();
  return blocks;
}

function isSkipped(element: Element): boolean {
  const { class: classes = "", "data-type": role = "" } = element.attribs;
  if (role === "abstract") return /you will be able to/.test(DomUtils.textContent(element));
  return SKIPPED_TAGS.has(element.name) || SKIPPED_ROLE.test(`${classes} ${role}`);
}

/** A row means nothing without the column heads, so each becomes a sentence that repeats them. */
function tableRows(table: Element): string[] {
  const [heads = [], ...rows] = DomUtils.getElementsByTagName("tr", table)
    .map((row) => row.children.filter(isTag).map(cellText))
    .filter((cells) => cells.length > 1);
  return rows.map(([subject, ...values]) => {
    const cells = values.flatMap((value, index) =>
      value ? [`${heads[index + 1] ?? ""} is ${value}`.trim()] : [],
    );
    return cells.length > 0 ? `${subject}: ${cells.join("; ")}.` : "";
  });
}

function cellText(cell: Element): string {
  const parts = blocksOf(cell.children).map(({ text }) => text.trim());
  return parts.join(" ").replace(/\.$/, "");
}
