import { readDocument } from "../documents/read-file.js";

export async function run(file: string): Promise<void> {
  process.stdout.write((await readDocument(file)).text + (process.stdout.isTTY ? "\n" : ""));
}
