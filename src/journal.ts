import { appendFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { z } from "zod";
import { HopsmithError, messageOf } from "./errors.js";

const keySchema = z.object({ key: z.string() });

/** Results by key, each appended to a file as it arrives. That is all it takes to resume a run. */
export class Journal<Entry extends object> {
  readonly #entries = new Map<string, Entry | Promise<Entry>>();

  private constructor(private readonly file: string | undefined) {}

  /** Without a file, entries are kept in memory only. */
  static async open<Entry extends object>(schema: z.ZodType<Entry>, file?: string): Promise<Journal<Entry>> {
    const journal = new Journal<Entry>(file);
    if (file === undefined) return journal;
    await using handle = await open(file, "a+");
    for await (const line of handle.readLines({ start: 0, autoClose: false })) {
      try {
        const stored = JSON.parse(line);
        journal.#entries.set(keySchema.parse(stored).key, schema.parse(stored));
      } catch {
        // A damaged line only means that its work is done again.
      }
    }
    return journal;
  }

  /** Calls for one key share one computation, so chains that begin alike pay for their first steps once. */
  async get(key: string, compute: () => Promise<Entry>): Promise<Entry> {
    const known = this.#entries.get(key);
    if (known) return known;
    const pending = compute().then((entry) => this.#save(key, entry));
    this.#entries.set(key, pending);
    pending.catch(() => this.#entries.delete(key));
    return pending;
  }

  /** Synchronous, so that the caller's next prompt reaches the scheduler in the same round. */
  #save(key: string, entry: Entry): Entry {
    try {
      // The newline comes first, to close any line that a crash left unfinished.
      if (this.file) appendFileSync(this.file, `\n${JSON.stringify({ key, ...entry })}`);
      return entry;
    } catch (error) {
      throw new HopsmithError(
        "workspace-unavailable",
        `Could not write to ${this.file} (${messageOf(error)}). Free some disk space and run the command again: earlier work is kept.`,
        { cause: error },
      );
    }
  }
}
