import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { HopsmithError, messageOf } from "./errors.js";
import { readJson } from "./json-file.js";

export const DEFAULT_WORKSPACE = ".hopsmith";

/** Raise this, and add a migration, when a workspace's files would no longer be read the same way. */
const WORKSPACE_VERSION = 1;

const manifestSchema = z.object({ version: z.number(), id: z.string() });

export interface Workspace {
  /** Marks this workspace's nodes in a database. */
  id: string;
  folder: string;
  repliesFile: string;
}

export async function openWorkspace(folder = DEFAULT_WORKSPACE): Promise<Workspace> {
  const manifest = join(folder, "workspace.json");
  const { version, id } = await createIfMissing(folder, manifest)
    .then(() => readJson(manifest, manifestSchema))
    .catch((error) => {
      const reason =
        error instanceof z.ZodError || error instanceof SyntaxError
          ? `${manifest} is not hopsmith's`
          : messageOf(error);
      throw new HopsmithError(
        "workspace-unavailable",
        `Cannot use ${folder} as the workspace (${reason}). Pass another with --workspace.`,
        { cause: error },
      );
    });
  if (version > WORKSPACE_VERSION) {
    throw new HopsmithError(
      "workspace-unavailable",
      `${folder} was made by a newer hopsmith. Upgrade, or pass another --workspace.`,
    );
  }
  return { id, folder, repliesFile: join(folder, "replies.jsonl") };
}

async function createIfMissing(folder: string, manifest: string): Promise<void> {
  if (existsSync(manifest)) return;
  // Replies quote the documents, so a folder of our own making stays out of version control.
  if (await mkdir(folder, { recursive: true })) await writeFile(join(folder, ".gitignore"), "*\n");
  const id = randomUUID();
  const partial = `${manifest}.${id}`;
  await writeFile(partial, `${JSON.stringify({ version: WORKSPACE_VERSION, id })}\n`, { flush: true });
  await rename(partial, manifest);
}
