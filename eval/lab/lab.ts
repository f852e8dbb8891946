import { setMaxListeners } from "node:events";
import { appendFile, mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { z } from "zod";
import { sortBy } from "../../src/collections.js";
import type { Observed } from "../../src/events.js";
import { contentId, seededFraction } from "../../src/hash.js";
import { Journal } from "../../src/journal.js";
import { type Ask, createAsk } from "../../src/llm/ask.js";
import { hashOfFile } from "../../src/llm/files/download.js";
import { LocalChatModel } from "../../src/llm/local-chat-model.js";
import type { Layout } from "../../src/llm/message-tokens.js";
import { type ModelChoice, type OpenModel, openModel } from "../../src/llm/open-model.js";
import { openReplyCache } from "../../src/llm/reply-cache.js";
import { packageInfo } from "../../src/package-info.js";
import { openWorkspace, type Workspace } from "../../src/workspace.js";
import type { Results } from "../report/results.js";

export interface EvalOptions extends Observed {
  /** The folder for the results. A run that finds earlier work there goes on from it. */
  out: string;
  /** The size of the sample. Each experiment says what it counts. */
  limit?: number | undefined;
  /** Default: 0. */
  seed?: number | undefined;
  /** The folder for cached replies, which experiments may share. Default: `workspace` in `out`. */
  workspace?: string | undefined;
}

const entrySchema = z.object({ value: z.unknown() });

/** What one experiment works with. It notes each model, prompt and file used, for the results to cite. */
export class Lab implements AsyncDisposable {
  readonly used: Pick<Results, "models" | "prompts" | "data"> = { models: [], prompts: [], data: [] };
  readonly seed: number;
  readonly limit: number;
  readonly signal: AbortSignal;
  readonly #ended = new AbortController();
  readonly #models: OpenModel[] = [];

  private constructor(
    readonly options: EvalOptions,
    readonly workspace: Workspace,
    private readonly journal: Journal<z.output<typeof entrySchema>>,
  ) {
    this.seed = options.seed ?? 0;
    this.limit = options.limit ?? Number.POSITIVE_INFINITY;
    this.signal = AbortSignal.any([this.#ended.signal, options.signal ?? this.#ended.signal]);
    setMaxListeners(0, this.signal);
  }

  /** `options.out` must exist. */
  static async open(options: EvalOptions): Promise<Lab> {
    const workspace = await openWorkspace(options.workspace ?? join(options.out, "workspace"));
    return new Lab(options, workspace, await Journal.open(entrySchema, join(options.out, "journal.jsonl")));
  }

  /** Does a piece of work once, across runs. `key` must hold all that the result depends on, the seed apart. */
  async once<T>(key: unknown[], work: () => Promise<T>): Promise<T> {
    const id = contentId(packageInfo().version, this.seed, key);
    return (await this.journal.get(id, async () => ({ value: await work() }))).value as T;
  }

  /** Like `once`, with an empty workspace, so that no cached reply makes the work look faster than it is. */
  timedOnce<T>(
    key: unknown[],
    work: (workspace: string) => Promise<T>,
  ): Promise<{ result: T; seconds: number }> {
    return this.once(key, async () => {
      const { folder: workspace, repliesFile } = await openWorkspace(
        await mkdtemp(join(tmpdir(), "hopsmith-eval-")),
      );
      try {
        const start = performance.now();
        const timed = { result: await work(workspace), seconds: (performance.now() - start) / 1000 };
        // Work that is not timed may as well have the replies.
        await appendFile(this.workspace.repliesFile, await readFile(repliesFile, { flag: "a+" }));
        return timed;
      } finally {
        await rm(workspace, { recursive: true });
      }
    });
  }

  /** Works through the items, `atOnce` at a time, and shows the progress. */
  async map<T, R>(label: string, items: T[], atOnce: number, work: (item: T) => Promise<R>): Promise<R[]> {
    const progress = (done: number) =>
      this.options.onEvent?.({ type: "progress", task: "measure", done, total: items.length });
    this.options.onEvent?.({ type: "notice", message: label });
    progress(0);
    const results: R[] = [];
    const waiting = items.entries();
    let done = 0;
    const worker = async () => {
      for (const [index, item] of waiting) {
        this.signal.throwIfAborted();
        results[index] = await work(item);
        progress(++done);
      }
    };
    await Promise.all(Array.from({ length: atOnce }, worker));
    return results;
  }

  /** In the seed's order, which depends on nothing but each item's id: a larger sample extends a smaller. */
  shuffled<T>(items: readonly T[], idOf: (item: T) => string): T[] {
    return sortBy(items, (item) => seededFraction(this.seed, idOf(item)));
  }

  async noteFile(path: string): Promise<void> {
    this.used.data.push({ path, sha256: await hashOfFile(path) });
  }

  notePrompts({ name, version }: { name: string; version: string }): string {
    const label = `${name}@${version}`;
    if (!this.used.prompts.includes(label)) this.used.prompts.push(label);
    return label;
  }

  /** The model stays loaded from its first call until it, or the lab, is disposed. */
  async model(role: string, choice: ModelChoice | undefined, layout: Layout = "chat"): Promise<OpenModel> {
    const model = await openModel(choice, layout, this.options);
    this.#models.push(model);
    const path = model.chat instanceof LocalChatModel && (await model.chat.file.fetch(this.options));
    const noted = path
      ? { name: basename(path), sha256: await hashOfFile(path) }
      : { name: model.id, sha256: null };
    if (!this.used.models.some(({ name }) => name === noted.name)) this.used.models.push({ role, ...noted });
    // A hash outlives a file's path and date, and so do the results that are kept under it.
    return { ...model, id: noted.sha256 ?? model.id };
  }

  /** Asks the model one of the evaluation's own prompts, through the workspace's cache. */
  async asker({ chat, id }: { chat: BaseChatModel; id: string }): Promise<Ask> {
    return createAsk(chat, await openReplyCache(this.workspace.repliesFile), id);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#ended.abort();
    for (const model of this.#models) await model[Symbol.asyncDispose]();
  }
}
