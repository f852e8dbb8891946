const controller = new AbortController();

/** Aborted with "signal" by Ctrl-C, and with "closed" when the reader of stdout has had enough, as `head` does. */
export const interruption: AbortSignal = controller.signal;

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") {
    console.error(`hopsmith: Could not write the output (${error.message}).`);
    process.exit(1);
  }
  controller.abort("closed");
});

/** npm passes a Ctrl-C on to a child that the terminal has already sent it to. */
const ECHO_MS = 1000;

/** Makes the first Ctrl-C a clean stop. A second one ends the process at once. */
export function stopCleanlyOnSignal(): AbortSignal {
  let firstAt: number | undefined;
  for (const name of ["SIGINT", "SIGTERM"]) {
    process.on(name, () => {
      firstAt ??= Date.now();
      if (Date.now() - firstAt > ECHO_MS) process.exit(130);
      controller.abort("signal");
    });
  }
  return interruption;
}
