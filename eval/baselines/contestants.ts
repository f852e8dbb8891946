import { join } from "node:path";
import { ChatOpenAI } from "@langchain/openai";
import { chunksOf } from "../../src/collections.js";
import { passagesOf } from "../../src/documents/passages.js";
import { createAsk } from "../../src/llm/ask.js";
import { openReplyCache } from "../../src/llm/reply-cache.js";
import { type GeneratorOptions, openGenerator } from "../lab/generator.js";
import type { Lab } from "../lab/lab.js";
import type { Text } from "../lab/texts.js";
import { runPython, toolPath } from "../lab/tools.js";
import { DIRECT_PROMPTS, questionWithAnswer } from "./direct.js";
import { PARALLEL_CALLS, startLlamaServer } from "./llama-server.js";

export interface Entry {
  questions: { question: string; answer: string; hops: number | null; guessProof?: boolean }[];
  /** What went wrong, each time that the system threw. */
  crashes: string[];
  /** Set by a system that times itself, to leave out Python's start. */
  seconds?: number;
}

/** A system that makes multi-hop questions from a text. It holds a model in memory until disposed. */
export interface Contestant extends AsyncDisposable {
  /** All that its questions depend on. */
  identity: unknown;
  make(text: Text, count: number, workspace: string): Promise<Entry>;
}

/** Two hops are the one request that every system understands. */
const HOPS = 2;

export async function hopsmithContestant(lab: Lab, options: GeneratorOptions): Promise<Contestant> {
  const generator = await openGenerator(lab, options);
  await generator.load();
  return {
    ...generator,
    async make(text, count, workspace) {
      const { questions } = await generator.run(text, { hops: HOPS, count, workspace });
      return {
        questions: questions.map(({ question, answer, hops, guessProof }) => ({
          question,
          answer,
          hops,
          guessProof,
        })),
        crashes: [],
      };
    },
  };
}

export async function directContestant(lab: Lab, gguf: string): Promise<Contestant> {
  const { id } = await lab.model("baseline", gguf);
  const server = await serve(lab, "chat", gguf);
  const model = new ChatOpenAI({
    model: "local",
    apiKey: server.key,
    configuration: { baseURL: server.url },
    temperature: 0,
    maxTokens: 160,
    maxConcurrency: PARALLEL_CALLS,
  });
  return {
    identity: [id, lab.notePrompts(DIRECT_PROMPTS)],
    async make(text, count) {
      const ask = createAsk(model, await openReplyCache(), id);
      // Two passages in a row give it something to link, and fit its context.
      const excerpts = chunksOf(chunksIn(text), 2).map((pair) => pair.join("\n"));
      const chosen = lab.shuffled(excerpts, String).slice(0, count);
      const replies = await Promise.all(
        chosen.map((excerpt) => questionWithAnswer(ask, excerpt, { signal: lab.signal })),
      );
      return { questions: replies.flatMap((reply) => (reply ? { ...reply, hops: HOPS } : [])), crashes: [] };
    },
    [Symbol.asyncDispose]: server[Symbol.asyncDispose],
  };
}

export async function pythonContestant(
  lab: Lab,
  tool: "ragas" | "deepeval",
  gguf: string,
): Promise<Contestant> {
  const { id } = await lab.model("baseline", gguf);
  await lab.model("embedder", toolPath("embedder"));
  const chat = await serve(lab, "chat", gguf);
  const embeddings = await serve(lab, "embeddings", toolPath("embedder")).catch(async (error) => {
    await chat[Symbol.asyncDispose]();
    throw error;
  });
  return {
    identity: [id, tool],
    make: (text, count) =>
      runPython<Entry>(
        tool,
        `run_${tool}`,
        { chunks: chunksIn(text), count, seed: lab.seed, parallel: PARALLEL_CALLS, chat, embeddings },
        lab.signal,
      ),
    async [Symbol.asyncDispose]() {
      for (const server of [chat, embeddings]) await server[Symbol.asyncDispose]();
    },
  };
}

function serve({ seed, signal, options }: Lab, use: "chat" | "embeddings", model: string) {
  return startLlamaServer(use, model, {
    seed,
    signal,
    logFile: join(options.out, `llama-server-${use}.log`),
  });
}

/** The passages that hopsmith reads, each under its heading, so that no system has to deal with markup or exercises. */
function chunksIn({ document }: Text): string[] {
  return passagesOf(document).map(({ headings, sentences }) =>
    [...headings.slice(-1).map(({ text }) => text), sentences.map(({ span }) => span.text).join(" ")].join(
      "\n",
    ),
  );
}
