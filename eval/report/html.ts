import { htmlEscape } from "escape-goat";
import { unique } from "../../src/collections.js";
import { plotOf } from "./plot.js";
import { type Cell, cellText, isEstimate, type Results, type Table } from "./results.js";

const STYLE = `
  :root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
  body { max-width: 76rem; margin: 2rem auto; padding: 0 1rem }
  h2 { font-size: 1.15rem; margin: 2.5rem 0 .3rem }
  p { max-width: 50rem; margin: .3rem 0 1rem; opacity: .8 }
  .rows { overflow: auto; max-height: 85vh }
  table { border-collapse: collapse; font-variant-numeric: tabular-nums }
  th, td { padding: .3rem .8rem .3rem 0; text-align: left; vertical-align: top; border-bottom: 1px solid #8884 }
  td { white-space: pre-line }
  th { position: sticky; top: 0; background: Canvas; vertical-align: bottom }
  small { display: block; opacity: .65; white-space: nowrap }
  figure { max-width: 58rem; margin: 0 0 1rem }
  figcaption { text-align: right }
  figcaption i { display: inline-block; width: .8em; height: .8em; margin: 0 .3em 0 1em }
  svg text { font-size: 12px; fill: currentColor }
  .grid { stroke: #8884 }
  .interval { stroke: currentColor }`;

/** One page that needs nothing else: it has no script, and may load nothing. */
export function reportHtml(results: Results): string {
  const { experiment, date, hardware, tables } = results;
  const title = htmlEscape`hopsmith eval ${experiment}`;
  const figures = tables.filter(({ isListing }) => !isListing);
  const listings = tables.filter(({ isListing }) => isListing);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${STYLE}</style>
<h1>${title}</h1>
${htmlEscape`<p>${date.slice(0, 10)}, on ${hardware}. Ranges are 95% confidence intervals.</p>`}
${[...figures, ...listings, setUpOf(results)].map(section).join("\n")}
</html>
`;
}

function section(table: Table): string {
  const { title, note, rows } = table;
  const heading = htmlEscape`<h2>${title}</h2><p>${note ?? ""}</p>`;
  if (rows.length === 0) return `${heading}<p>None.</p>`;
  const columns = unique(rows.flatMap(Object.keys));
  const header = columns.map((column) => htmlEscape`<th>${column}</th>`).join("");
  const body = rows.map((row) => `<tr>${columns.map((column) => cellHtml(row[column])).join("")}</tr>`);
  return `${heading}${plotOf(table)}<div class="rows"><table><tr>${header}</tr>\n${body.join("\n")}</table></div>`;
}

function cellHtml(cell: Cell | undefined): string {
  if (!isEstimate(cell)) return htmlEscape`<td>${cellText(cell)}</td>`;
  const [value, interval] = cellText(cell).slice(0, -1).split(" (");
  return htmlEscape`<td title="n = ${cell.n}">${value}<small>${interval}</small></td>`;
}

function setUpOf({ hopsmith, seed, limit, models, prompts, data }: Results): Table {
  return {
    title: "Set-up",
    note: `hopsmith ${hopsmith}, seed ${seed}, limit ${limit ?? "none"}.`,
    rows: [
      ...models.map(({ role, name, sha256 }) => ({ what: role, name, "SHA-256": sha256 })),
      ...prompts.map((name) => ({ what: "prompts", name })),
      ...data.map(({ path, sha256 }) => ({ what: "data", name: path, "SHA-256": sha256 })),
    ],
  };
}
