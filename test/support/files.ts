import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { inject } from "vitest";

/** A new folder with these files in it, removed when the tests end. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(inject("scratch"), "files-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export const fileWith = (name, content) => join(folderWith({ [name]: content }), name);

export async function collect(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}
