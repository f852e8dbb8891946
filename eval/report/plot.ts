import { htmlEscape } from "escape-goat";
import { cellText, isEstimate, type Table } from "./results.js";

/** Okabe and Ito's colours, which colour-blind readers can tell apart. */
const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"];
const SIZE = { label: 330, bars: 520, margin: 30, bar: 14, gap: 12, top: 26 };
const TICKS = [0, 0.25, 0.5, 0.75, 1];

/** The table's estimates as bars with their intervals, in SVG. A row is labelled by its text cells. */
export function plotOf({ title, rows, plot: columns = [] }: Table): string {
  const estimates = rows.flatMap((row) => columns.map((column) => row[column])).filter(isEstimate);
  if (estimates.length === 0) return "";
  const areShares = estimates.every(({ isShare }) => isShare);
  const most = Math.max(...estimates.map(({ high }) => high));
  const step = areShares ? 0.2 : 4;
  const end = Math.max(step, Math.ceil(most / step) * step);
  const x = (value: number) => SIZE.label + (SIZE.bars * Math.max(0, value)) / end;
  const rowHeight = columns.length * SIZE.bar + SIZE.gap;
  const height = SIZE.top + rows.length * rowHeight;

  const axis = TICKS.map((tick) => {
    const label = areShares ? `${Math.round(tick * end * 100)}%` : cellText(tick * end);
    return htmlEscape`<path class="grid" d="M${x(tick * end)} 18V${height}"/><text x="${x(tick * end)}" y="12" text-anchor="middle">${label}</text>`;
  });
  const marks = rows.flatMap((row, index) => {
    const top = SIZE.top + index * rowHeight;
    const label = Object.values(row).filter((cell) => typeof cell === "string");
    const bars = columns.map((column, series) => {
      const cell = row[column];
      if (!isEstimate(cell)) return "";
      const y = top + series * SIZE.bar;
      return htmlEscape`<rect x="${x(0)}" y="${y}" width="${x(cell.value) - x(0)}" height="${SIZE.bar - 2}" fill="${colourOf(series)}"><title>${column}: ${cellText(cell)}</title></rect><path class="interval" d="M${x(cell.low)} ${y + SIZE.bar / 2 - 1}H${x(cell.high)}"/>`;
    });
    const middle = top + (columns.length * SIZE.bar) / 2 + 3;
    return [
      htmlEscape`<text x="${SIZE.label - 10}" y="${middle}" text-anchor="end">${label.join(", ")}</text>`,
      ...bars,
    ];
  });
  const legend = columns.map(
    (column, series) => htmlEscape`<span><i style="background:${colourOf(series)}"></i>${column}</span>`,
  );
  const opening = htmlEscape`<svg role="img" aria-label="${title}" viewBox="0 0 ${SIZE.label + SIZE.bars + SIZE.margin} ${height}">`;
  return `<figure>${opening}${[...axis, ...marks].join("")}</svg><figcaption>${legend.join("")}</figcaption></figure>`;
}

const colourOf = (series: number) => COLOURS[series % COLOURS.length];
