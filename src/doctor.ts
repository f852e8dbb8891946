import { existsSync } from "node:fs";
import { access, constants, statfs } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import type { GraphOptions } from "./chains/options.js";
import { messageOf } from "./errors.js";
import { openDatabase } from "./graph/store.js";
import { neo4jAddress } from "./graph/store-address.js";
import { describeHardware, GB, inGb, usableMemory } from "./hardware.js";
import { builtModelPath, defaultManifest, modelsFolder } from "./llm/files/built-model.js";
import { openModel } from "./llm/open-model.js";
import { jarsFolder } from "./neo4j/distribution.js";
import { requireJava, requireMaven } from "./neo4j/programs.js";
import { DEFAULT_WORKSPACE, openWorkspace } from "./workspace.js";

export interface Finding {
  topic: string;
  /** A `problem` stops `generate`. A `note` concerns something optional. */
  status: "ok" | "note" | "problem";
  /** For a note or a problem, it says what to do. */
  message: string;
}

const NEEDED = { memory: 2 * GB, disk: 1.2 * GB };

/** Looks at the hardware, model, store and workspace that these options would use. It downloads and writes nothing. */
export async function diagnose(options: GraphOptions = {}): Promise<Finding[]> {
  const checks: [string, () => Promise<string>, Finding["status"]][] = [
    ["Hardware", checkHardware, "problem"],
    ["Model", () => checkModel(options), "problem"],
    ["Store", () => checkStore(options), "problem"],
    ["Workspace", () => checkWorkspace(options), "problem"],
    ["Local Neo4j", checkLocalNeo4j, "note"],
  ];
  const findings: Finding[] = [];
  for (const [topic, check, ifFailed] of checks) {
    const outcome = await check().then(
      (message) => ({ status: "ok" as const, message }),
      (error) => ({ status: ifFailed, message: messageOf(error) }),
    );
    findings.push({ topic, ...outcome });
  }
  return findings;
}

async function checkHardware(): Promise<string> {
  const memory = usableMemory();
  if (memory < NEEDED.memory) {
    throw new Error(
      `${inGb(memory)} of memory is too little for the default model. Use a machine with ${inGb(NEEDED.memory)}.`,
    );
  }
  return describeHardware();
}

async function checkModel({ model }: GraphOptions): Promise<string> {
  if (model === undefined) {
    const manifest = defaultManifest();
    const path = builtModelPath(manifest);
    if (existsSync(path)) return describeGguf(path);
    const { bavail, bsize } = await statfs(
      await writableFolderFor(modelsFolder(), "Set XDG_CACHE_HOME to another."),
    );
    if (bavail * bsize < NEEDED.disk) {
      throw new Error(
        `Building the model needs ${inGb(NEEDED.disk)} in ${modelsFolder()}. Free some, or set XDG_CACHE_HOME.`,
      );
    }
    return `${manifest.name} will be built on first use, from ${manifest.base.repo} on huggingface.co`;
  }
  await using opened = await openModel(model, "chat", {});
  return typeof model === "string" && existsSync(model)
    ? describeGguf(model)
    : `${opened.id} (not contacted)`;
}

async function describeGguf(path: string): Promise<string> {
  const { loadRuntime } = await import("./llm/runtime.js");
  await using runtime = await loadRuntime(path, { contextSize: 256, sequences: 1 });
  return `${path} loads (${inGb(runtime.model.size)})`;
}

async function checkStore({ store }: GraphOptions): Promise<string> {
  let remark = "";
  const address = neo4jAddress(store, (event) => {
    if (event.type === "notice") remark = `. ${event.message}`;
  });
  const { connectToNeo4j } = await import("./graph/neo4j-database.js");
  await using database = await (address ? connectToNeo4j(address) : openDatabase(undefined));
  await database.query("RETURN 1", {});
  return `${database.name} answers${remark}`;
}

async function checkWorkspace({ workspace = DEFAULT_WORKSPACE }: GraphOptions): Promise<string> {
  await writableFolderFor(workspace, "Pass another with --workspace.");
  if (!existsSync(resolve(workspace, "workspace.json"))) return `${workspace} will be made on first use`;
  return `${(await openWorkspace(workspace)).folder} opens`;
}

async function checkLocalNeo4j(): Promise<string> {
  const java = await requireJava();
  if (existsSync(jarsFolder())) return `ready to run on Java ${java}`;
  await requireMaven();
  return `Java ${java} and Maven are here; "hopsmith neo4j" will fetch the server`;
}

/** The folder, or the nearest one above it that exists. */
async function writableFolderFor(path: string, advice: string): Promise<string> {
  let folder = resolve(path);
  while (!existsSync(folder)) folder = dirname(folder);
  await access(`${folder}/`, constants.W_OK).catch(() => {
    throw new Error(`${folder} is not a folder that can be written to. ${advice}`);
  });
  return folder;
}
