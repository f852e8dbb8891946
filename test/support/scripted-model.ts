import { SimpleChatModel } from "@langchain/core/language_models/chat_models";

const VERBS = "was born in|was founded by|was directed by|is based in|studied at|owns|directed|stars|won";
const SENTENCE = new RegExp(`^(.+?) (${VERBS}) (.+)\\.$`);

function answersIn(text, question) {
  const sentences = text
    .replace(/\[.*?\] /g, "")
    .replaceAll("It stars", "Tides stars")
    .split(/(?<=\.) /);
  const answers = sentences.flatMap((sentence) => {
    const [, subject, relation, object] = sentence.match(SENTENCE) ?? [];
    const asks = (words) => question.toLowerCase().endsWith(`that ${words}?`.toLowerCase());
    if (asks(`${relation} ${object}`)) return subject;
    return asks(`${subject} ${relation}`) ? object : [];
  });
  return [...new Set(answers)].slice(0, 3);
}

/** Answers the `instruct` prompts correctly for sentences of the form "A owns B.". */
export function faithfulReply(request) {
  if (request.name) return { kind: "thing" };
  if (request.text) return { answers: answersIn(request.text, request.question) };
  if (!request.fact) {
    const [, subject, relation, object] = request.sentence.match(SENTENCE) ?? [];
    return { facts: subject ? [{ subject, relation, object, qualifier: null }] : [] };
  }
  const [subject, relation, object] = request.fact.split(" | ");
  const parent = request.answer ?? request.hide ?? request.narrow;
  const clause = parent === subject ? `that ${relation} ${object}` : `that ${subject} ${relation}`;
  if (request.answer) return { question: `What is the one ${clause}?` };
  if (request.narrow) return { rewritten: request.question.replace("?", ` and ${clause}?`) };
  return request.question
    ? { rewritten: request.question.replace(parent, `the one ${clause}`) }
    : { description: `the one ${clause}` };
}

/** A LangChain chat model that follows a script, and records what it was asked. */
export class ScriptedModel extends SimpleChatModel {
  requests = [];

  constructor(script = faithfulReply) {
    super({});
    this.script = script;
  }

  _llmType() {
    return "scripted";
  }

  async _call(messages) {
    const request = JSON.parse(messages.at(-1).text);
    this.requests.push(request);
    const reply = await this.script(request);
    return typeof reply === "string" ? reply : JSON.stringify(reply);
  }
}

export const FILMS = [
  "Glass Harvest stars Ben Tolland. Glass Harvest was directed by Nora Quill. Glass Harvest won Amber Award.",
  "Nora Quill was born in Ferrow. Nora Quill studied at Merrin Academy. Ben Tolland was born in Ashcombe.",
  "Merrin Academy was founded by Otto Brand. Merrin Academy is based in Carrow. Otto Brand owns Kestrel Mill.",
].join("\n\n");
