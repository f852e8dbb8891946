import { readFileSync } from "node:fs";
import { packagedFile } from "./folders.js";

export function packageInfo(): { version: string; description: string } {
  return JSON.parse(readFileSync(packagedFile("package.json"), "utf8"));
}
