import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import lockfile from "proper-lockfile";
import { HopsmithError } from "./errors.js";
import type { Observed } from "./events.js";

/** A killed process's lock is taken over after this long. */
export const STALE_LOCK_SECONDS = 10;

/** Keeps other hopsmith processes out of a folder until disposed. */
export async function lockFolder(
  folder: string,
  { waitSeconds, signal, onEvent }: Observed & { waitSeconds: number },
): Promise<AsyncDisposable> {
  for (let waited = 0; waited <= waitSeconds; waited++) {
    try {
      const release = await lockfile.lock(folder, {
        lockfilePath: join(folder, "lock"),
        stale: STALE_LOCK_SECONDS * 1000,
        // The default throws from a timer, which would crash a run whose laptop merely slept.
        onCompromised: () => {},
      });
      return { [Symbol.asyncDispose]: () => release().catch(() => {}) };
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
      if (waited === 0) onEvent?.({ type: "notice", message: `Waiting for another run to leave ${folder}.` });
      await setTimeout(1000, undefined, { signal });
    }
  }
  throw new HopsmithError(
    "workspace-unavailable",
    `Another hopsmith run is using ${folder}. Let it finish, then run the command again.`,
  );
}
