import { parse as parsePath } from "node:path";
import { parse as parseYaml } from "yaml";
import { z } from "zod";
import { HopsmithError, messageOf } from "../errors.js";
import { readText } from "../read-text.js";
import { instructPrompts } from "./instruct.js";
import { DEFAULT_SCRIPT, instructScriptSchema } from "./instruct-script.js";
import type { PromptVariant } from "./types.js";

const variantFileSchema = instructScriptSchema.partial().extend({
  version: z.literal(1, "should be 1, the only version of this format").default(1),
  rewriting: z.enum(["splice", "whole"]).default("splice"),
});

/** A user's own prompts, in YAML or JSON. A task that the file leaves out is as in `instruct`. */
export async function readVariantFile(path: string): Promise<PromptVariant> {
  const refuse = (why: string) =>
    new HopsmithError("bad-input", `${path} is not a prompt variant (${why}). See docs/prompts.md.`);
  const content = await readText(path)
    .then((text) => parseYaml(text))
    .catch((error) => {
      throw refuse(messageOf(error).replace(/:?\n[\s\S]*/, ""));
    });
  const { data, error } = variantFileSchema.safeParse(content);
  if (error) {
    const faults = error.issues.map(
      ({ path, message }) => `${z.core.toDotPath(path) || "the file"}: ${message}`,
    );
    throw refuse(faults.join("; "));
  }
  const { version: _, rewriting, ...tasks } = data;
  return { ...instructPrompts(parsePath(path).name, { ...DEFAULT_SCRIPT, ...tasks }), rewriting };
}
