import { createHash } from "node:crypto";

export function sha256(data: string | Uint8Array): string {
  return createHash("sha256").update(data).digest("hex");
}

/** A short id that depends on nothing but the values given. */
export function contentId(...values: unknown[]): string {
  return sha256(JSON.stringify(values)).slice(0, 16);
}

/** A draw from [0, 1) fixed by its arguments, so that it does not depend on the order of work. */
export function seededFraction(...values: (string | number)[]): number {
  return Number.parseInt(contentId(...values).slice(0, 12), 16) / 2 ** 48;
}
