import { appendFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { z } from "zod";
import { HopsmithError, messageOf } from "../errors.js";

const replySchema = z.object({
  text: z.string(),
  cutShort: z.boolean(),
  /** For each line of the text, minus its log probability. Empty if the model reports none. */
  doubts: z.array(z.number()),
});

export type Reply = z.infer<typeof replySchema>;

const lineSchema = replySchema.extend({ key: z.string() });

/** Replies by key, each appended to a file as it arrives. That is all it takes to resume a run. */
export class ReplyCache {
  readonly #replies = new Map<string, Reply | Promise<Reply>>();

  private constructor(private readonly file: string | undefined) {}

  /** Without a file, replies are kept in memory only. */
  static async open(file?: string): Promise<ReplyCache> {
    const cache = new ReplyCache(file);
    if (file === undefined) return cache;
    await using handle = await open(file, "a+");
    for await (const line of handle.readLines({ start: 0, autoClose: false })) {
      const stored = parseLine(line);
      if (stored) cache.#replies.set(stored.key, stored);
    }
    return cache;
  }

  /** Calls for one key share one computation, so chains that begin alike pay for their first steps once. */
  async get(key: string, compute: () => Promise<Reply>): Promise<Reply> {
    const known = this.#replies.get(key);
    if (known) return known;
    const pending = compute().then((reply) => this.#save(key, reply));
    this.#replies.set(key, pending);
    pending.catch(() => this.#replies.delete(key));
    return pending;
  }

  /** Synchronous, so that the caller's next prompt reaches the scheduler in the same round. */
  #save(key: string, reply: Reply): Reply {
    try {
      // The newline comes first, to close any line that a crash left unfinished.
      if (this.file) appendFileSync(this.file, `\n${JSON.stringify({ key, ...reply })}`);
      return reply;
    } catch (error) {
      throw new HopsmithError(
        "workspace-unavailable",
        `Could not write to ${this.file} (${messageOf(error)}). Free some disk space and run the command again: earlier replies are kept.`,
        { cause: error },
      );
    }
  }
}

/** A damaged line costs one model call. */
function parseLine(line: string) {
  try {
    return lineSchema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}
