export type ReplyFault = "prompt-too-long" | "reply-cut-short" | "malformed-reply";

/** One call went wrong, but the model is sound. The stages count it as a rejection and go on. */
export class ReplyError extends Error {
  override readonly name = "ReplyError";

  constructor(
    readonly fault: ReplyFault,
    message: string,
    /** What the model wrote, if anything. */
    readonly reply = "",
  ) {
    super(message);
  }
}

/** For a caller that can do without the reply: nothing if it was faulty. Any other failure is still thrown. */
export function unlessFaulty<T>(reply: Promise<T>): Promise<T | undefined> {
  return reply.catch((error) => {
    if (error instanceof ReplyError) return undefined;
    throw error;
  });
}
