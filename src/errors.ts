export type ErrorCode =
  | "bad-option"
  | "bad-input"
  | "no-questions"
  | "download-failed"
  | "model-unavailable"
  | "store-unavailable"
  | "workspace-unavailable"
  | "missing-program";

/** A problem that the user can fix. The message says what happened and what to do next. */
export class HopsmithError extends Error {
  override readonly name = "HopsmithError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
