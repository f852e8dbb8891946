import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import envPaths from "env-paths";

const platformFolders = () => envPaths("hopsmith", { suffix: "" });

/** Holds what can be fetched again. XDG_CACHE_HOME wins on every platform, not only on Linux. */
export function cacheFolder(): string {
  const home = process.env.XDG_CACHE_HOME;
  return home ? join(home, "hopsmith") : platformFolders().cache;
}

export function dataFolder(): string {
  return platformFolders().data;
}

/** A file shipped in the package, by its path from the package's root. */
export function packagedFile(path: string): string {
  return join(dirname(createRequire(import.meta.url).resolve("hopsmith/package.json")), path);
}
