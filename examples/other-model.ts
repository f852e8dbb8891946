// Any LangChain chat model can stand in for the local one. This needs Ollama and `npm install @langchain/ollama`.
import { generate } from "hopsmith";
import { initChatModel } from "langchain";

const model = await initChatModel("ollama:qwen3:8b", { temperature: 0 });

const questions = generate("examples/harbour.md", {
  model,
  hops: 3,
  signal: AbortSignal.timeout(10 * 60_000),
  onEvent(event) {
    if (event.type === "rejection") console.error(`${event.rejection.reason}: ${event.rejection.candidate}`);
  },
});
for await (const { question } of questions) console.log(question);
