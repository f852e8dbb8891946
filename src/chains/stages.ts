import { createAsk } from "../llm/ask.js";
import { isTuned, openModel } from "../llm/open-model.js";
import { openReplyCache } from "../llm/reply-cache.js";
import type { PromptVariant } from "../prompts/types.js";
import { openVariant } from "../prompts/variants.js";
import { openWorkspace } from "../workspace.js";
import { classifyStage } from "./classify.js";
import { extractStage } from "./extract.js";
import { initialStage } from "./initial.js";
import { ladderStage } from "./ladder.js";
import { isChecked, type StageOptions } from "./options.js";
import { readerStage } from "./reader.js";
import { rewriteStage } from "./rewrite.js";
import { verifyStage } from "./verify.js";

export type Stages = Awaited<ReturnType<typeof openStages>>;

/** The variant that the options name, or else the one that suits their model and checks. */
export function promptsFor(options: StageOptions): Promise<PromptVariant> {
  const family = isTuned(options.model) ? "tuned" : "instruct";
  return openVariant(options.prompts ?? (isChecked(options) ? family : `${family}-whole`));
}

/** The stages as LangChain Runnables, over one model and one workspace's cached replies. Dispose of them after use. */
export async function openStages(options: StageOptions = {}) {
  const checked = isChecked(options);
  const prompts = await promptsFor(options);
  // A model takes no memory before its first call, so there is nothing to release if the workspace fails.
  const model = await openModel(options.model, prompts.layout, options);
  const workspace = await openWorkspace(options.workspace);
  const author = `${model.id} ${prompts.name}@${prompts.version}`;
  const ask = createAsk(model.chat, await openReplyCache(workspace.repliesFile), author);

  const steps = {
    classify: classifyStage(ask, prompts),
    initial: initialStage(ask, prompts),
    rewrite: rewriteStage(ask, prompts),
    verify: verifyStage(prompts, checked),
    reader: readerStage(ask, prompts),
  };
  return {
    extract: extractStage(ask, prompts),
    ...steps,
    ladder: ladderStage(steps, checked ? prompts.mostDoubt : undefined),
    /** Sends any prompt to the model, through the cache. */
    ask,
    prompts,
    checked,
    workspace,
    /** The model and the prompts' version. */
    author,
    [Symbol.asyncDispose]: model[Symbol.asyncDispose],
  };
}
