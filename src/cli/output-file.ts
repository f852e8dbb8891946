import {
  appendFileSync,
  copyFileSync,
  existsSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
} from "node:fs";
import { dirname } from "node:path";
import { HopsmithError, messageOf } from "../errors.js";

/**
 * A file written piece by piece, and not touched before the first. What it held before is kept
 * under another name, unless the new content repeats it, as that of a resumed run does.
 */
export class OutputFile implements Disposable {
  #started = false;
  #backup: string | undefined;

  constructor(private readonly path: string) {
    const isFolder = (name: string) => statSync(name, { throwIfNoEntry: false })?.isDirectory();
    if (isFolder(path) || !isFolder(dirname(path))) {
      throw new HopsmithError("bad-option", `Cannot write to ${path}. Name a file in a folder that exists.`);
    }
  }

  write(text: string): void {
    try {
      if (!this.#started) this.#setEarlierContentAside();
      this.#started = true;
      appendFileSync(this.path, text);
    } catch (error) {
      throw new HopsmithError(
        "workspace-unavailable",
        `Could not write to ${this.path} (${messageOf(error)}). Mend that and run the command again: replies so far are kept.`,
      );
    }
  }

  [Symbol.dispose](): void {
    if (!this.#backup || !existsSync(this.path)) return;
    const earlier = readFileSync(this.#backup);
    if (readFileSync(this.path).subarray(0, earlier.length).equals(earlier)) rmSync(this.#backup);
    else console.error(`What ${this.path} held before is now in ${this.#backup}.`);
  }

  #setEarlierContentAside(): void {
    const stats = statSync(this.path, { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.size === 0) return;
    let number = 1;
    while (existsSync(`${this.path}.${number}.bak`)) number++;
    this.#backup = `${this.path}.${number}.bak`;
    // Copied, not renamed, so that links to the file and its permissions stay as they are.
    copyFileSync(this.path, this.#backup);
    truncateSync(this.path);
  }
}
