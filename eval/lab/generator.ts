import { generate } from "../../src/chains/generate.js";
import type { GenerateOptions, StageOptions } from "../../src/chains/options.js";
import { promptsFor } from "../../src/chains/stages.js";
import { HopsmithError } from "../../src/errors.js";
import type { Summary } from "../../src/events.js";
import { LocalChatModel } from "../../src/llm/local-chat-model.js";
import type { Question } from "../../src/question.js";
import type { Lab } from "./lab.js";
import type { Text } from "./texts.js";

export type GeneratorOptions = Pick<StageOptions, "model" | "prompts" | "checks">;

export type Wanted = Pick<GenerateOptions, "hops" | "count" | "answer">;

export interface Generated {
  questions: Question[];
  summary: Summary | undefined;
}

/** Short texts are worked on together, as one alone does not fill the model's batch. */
export const TEXTS_AT_ONCE = 10;

/** hopsmith with one model and prompt variant, ready for many texts. */
export async function openGenerator(lab: Lab, { model: choice, prompts: variant, checks }: GeneratorOptions) {
  const prompts = await promptsFor({ model: choice, prompts: variant, checks });
  const model = await lab.model("generator", choice, prompts.layout);
  const identity = [model.id, lab.notePrompts(prompts), prompts.rewriting, checks ?? "all"];
  const settings = {
    model: model.chat,
    prompts,
    checks,
    store: "embedded",
    workspace: lab.workspace.folder,
    seed: lab.seed,
    signal: lab.signal,
  } satisfies GenerateOptions;

  /** Making no question is a result here, not a failure. */
  async function run({ input }: Text, options: GenerateOptions): Promise<Generated> {
    const generated: Generated = { questions: [], summary: undefined };
    const onEvent: GenerateOptions["onEvent"] = (event) => {
      if (event.type === "summary") generated.summary = event.summary;
    };
    try {
      for await (const question of generate(input, { ...settings, ...options, onEvent }))
        generated.questions.push(question);
    } catch (error) {
      if (!(error instanceof HopsmithError && error.code === "no-questions")) throw error;
    }
    return generated;
  }

  return {
    identity,
    settings,
    run,
    /** Call it before timing anything. */
    async load() {
      if (model.chat instanceof LocalChatModel)
        await model.chat.invoke("Hello", { maxTokens: 1, signal: lab.signal });
    },
    runOnce: (text: Text, wanted: Wanted) =>
      lab.once(["generate", identity, text.document.hash, wanted], () => run(text, wanted)),
    [Symbol.asyncDispose]: model[Symbol.asyncDispose],
  };
}
