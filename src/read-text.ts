import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";

/** In place of a path, this names standard input. */
export const STANDARD_INPUT = "-";

/** A text file's content, in whichever encoding it was saved. */
export async function readText(path: string): Promise<string> {
  const [bytes, { chardet }, { decode }] = await Promise.all([
    path === STANDARD_INPUT ? buffer(process.stdin) : readFile(path),
    import("jschardet"),
    import("iconv-lite"),
  ]);
  const { encoding } = chardet.detect(bytes, { maxBytes: bytes.length + 1, preferSuperset: true });
  if (!encoding) throw new Error("it is not text");
  return decode(bytes, encoding.replace(/-sig$/i, ""));
}
