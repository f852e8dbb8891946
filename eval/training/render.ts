import { coerceMessageLikeToMessage } from "@langchain/core/messages";
import { present } from "../../src/collections.js";
import type { Observed } from "../../src/events.js";
import { messageTokenizer } from "../../src/llm/message-tokens.js";
import { modelFile } from "../../src/llm/model-file.js";
import { startLlama } from "../../src/llm/runtime.js";
import type { Lesson } from "./lessons.js";
import { type TokenTree, tokenTree } from "./token-tree.js";

/** A tree for each group of lessons, in the tokens that inference would give the model. */
export async function renderLessons(groups: Lesson[][], observed: Observed): Promise<TokenTree[]> {
  const modelPath = await modelFile(undefined).fetch(observed);
  const llama = await startLlama();
  try {
    const model = await llama.loadModel({ modelPath, vocabOnly: true });
    const tokenize = messageTokenizer(model);
    const end = present(model.tokens.eos ?? undefined, "the token that ends a reply");
    return groups.map((lessons) =>
      tokenTree(
        lessons.map(({ turns, reply }) => ({
          prompt: tokenize(turns.map(coerceMessageLikeToMessage), "tuned"),
          reply: [...model.tokenize(reply), end],
        })),
      ),
    );
  } finally {
    await llama.dispose();
  }
}
