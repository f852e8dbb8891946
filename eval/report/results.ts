import type { Estimate } from "../statistics.js";

/** Raise this when a stored `results.json` would no longer be read the same way. */
export const RESULTS_VERSION = 1;

/** Null where nothing was measured. */
export type Cell = string | number | Estimate | null;

export interface Table {
  title: string;
  /** How the figures were made, and how to read them. */
  note?: string;
  rows: Record<string, Cell>[];
  /** The columns of estimates to draw. */
  plot?: string[];
  /** A list of examples, which the terminal leaves out. */
  isListing?: boolean;
}

export interface Results {
  version: typeof RESULTS_VERSION;
  experiment: string;
  date: string;
  hopsmith: string;
  seed: number;
  limit: number | null;
  hardware: string;
  /** A model behind a server has no hash. */
  models: { role: string; name: string; sha256: string | null }[];
  /** Each as `name@version`. */
  prompts: string[];
  /** Of a data file's bytes, or of a document's text. */
  data: { path: string; sha256: string }[];
  tables: Table[];
}

export function cellText(cell: Cell | undefined): string {
  if (cell === null || cell === undefined) return "–";
  if (typeof cell === "string") return cell;
  if (typeof cell === "number") return String(Number(cell.toFixed(3)));
  const figure = (value: number) => (cell.isShare ? (value * 100).toFixed(1) : value.toFixed(2));
  return `${figure(cell.value)}${cell.isShare ? "%" : ""} (${figure(cell.low)} to ${figure(cell.high)})`;
}

export const isEstimate = (cell: Cell | undefined): cell is Estimate =>
  typeof cell === "object" && cell !== null;
