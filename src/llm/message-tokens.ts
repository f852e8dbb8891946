import type { BaseMessage } from "@langchain/core/messages";
import {
  type ChatHistoryItem,
  type LlamaModel,
  LlamaText,
  resolveChatWrapper,
  SpecialTokensText,
  type Token,
} from "node-llama-cpp";

/**
 * How messages become text. `chat` is the model's own template. `tuned` is the bare layout that hopsmith's
 * adapter learnt: the system message names the task, and turns follow with no role markers.
 */
export type Layout = "chat" | "tuned";

/** In both layouts a closing AI message is continued, and no message can spell a control token. */
export function messageTokenizer(model: LlamaModel): (messages: BaseMessage[], layout: Layout) => Token[] {
  let wrapper: ReturnType<typeof resolveChatWrapper> | undefined;
  return (messages, layout) => {
    if (layout === "tuned") return tunedText(messages).tokenize(model.tokenizer);
    wrapper ??= resolveChatWrapper(model, {
      warningLogs: false,
      customWrapperSettings: { qwen: { thoughts: "discourage" }, jinjaTemplate: { reasoning: false } },
    });
    const chatHistory = messages.map(toHistoryItem);
    if (chatHistory.at(-1)?.type !== "model") chatHistory.push({ type: "model", response: [] });
    return wrapper.generateContextState({ chatHistory }).contextText.tokenize(model.tokenizer);
  };
}

function tunedText(messages: BaseMessage[]): LlamaText {
  return LlamaText(
    messages.map(({ type, text }, index) => {
      if (type === "system") return [new SpecialTokensText("<|im_start|>"), `${text}\n`];
      if (type !== "ai") return `${text}\n`;
      return index === messages.length - 1 ? text : [text, new SpecialTokensText("<|im_end|>")];
    }),
  );
}

function toHistoryItem({ type, text }: BaseMessage): ChatHistoryItem {
  if (type === "ai") return { type: "model", response: [text] };
  return type === "system" ? { type: "system", text } : { type: "user", text };
}
