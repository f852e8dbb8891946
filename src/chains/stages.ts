import { createAsk } from "../llm/ask.js";
import { isDefaultModel, openModel } from "../llm/open-model.js";
import { ReplyCache } from "../llm/reply-cache.js";
import { PROMPT_VARIANTS } from "../prompts/variants.js";
import { openWorkspace } from "../workspace.js";
import { extractStage } from "./extract.js";
import { initialStage } from "./initial.js";
import { ladderStage } from "./ladder.js";
import { checkStageOptions, type StageOptions } from "./options.js";
import { rewriteStage } from "./rewrite.js";
import { verifyStage } from "./verify.js";

export type Stages = Awaited<ReturnType<typeof openStages>>;

/** The stages as LangChain Runnables, over one model and one workspace's cached replies. Dispose of them after use. */
export async function openStages(options: StageOptions = {}) {
  checkStageOptions(options);
  const choice = options.prompts ?? (isDefaultModel(options.model) ? "tuned" : "instruct");
  const prompts = typeof choice === "string" ? PROMPT_VARIANTS[choice] : choice;
  // A model takes no memory before its first call, so there is nothing to release if the workspace fails.
  const model = await openModel(options.model, prompts.layout, options);
  const workspace = await openWorkspace(options.workspace);
  const author = `${model.id} ${prompts.name}@${prompts.version}`;
  const ask = createAsk(model.chat, await ReplyCache.open(workspace.repliesFile), author);

  const steps = {
    initial: initialStage(ask, prompts),
    rewrite: rewriteStage(ask, prompts),
    verify: verifyStage(prompts),
  };
  return {
    extract: extractStage(ask, prompts),
    ...steps,
    ladder: ladderStage(steps),
    prompts,
    workspace,
    /** The model and the prompts' version. */
    author,
    [Symbol.asyncDispose]: model[Symbol.asyncDispose],
  };
}
