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
