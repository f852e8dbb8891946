import { afterAll, describe, expect, it } from "vitest";
import { z } from "zod";
import { LocalChatModel, openStages } from "../../src/index.js";
import { fileWith, folderWith } from "../support/files.js";

const model = new LocalChatModel({ contextSize: 512, sequences: 8 });
afterAll(() => model[Symbol.asyncDispose]());

const reusedBy = (reply) => reply.usage_metadata.input_token_details.cache_read;

describe("the local model", () => {
  it("keeps each reply of a batch to its own passage", async () => {
    // Long and short passages, so that some prompts are being read while other replies are being written.
    const names = ["Quill", "Marlow", "Okafor", "Ferrand", "Tolland", "Brandt", "Voss", "Reyne"];
    const passages = names.map((name, index) => ({
      sentences: [
        `Ann ${name} was born in ${name}ton${", a small and very quiet town".repeat(index % 2)}.`,
        `She founded ${name} Press.`,
      ],
    }));
    await using stages = await openStages({ model, workspace: folderWith() });
    for (const [index, { facts, rejections }] of (await stages.extract.batch(passages)).entries()) {
      expect(rejections).toEqual([]);
      expect(facts).toContainEqual(
        expect.objectContaining({
          subject: `Ann ${names[index]}`,
          object: `${names[index]} Press`,
          sentence: 1,
        }),
      );
      expect(facts.every(({ doubt }) => doubt > 0)).toBe(true);
    }
  });

  it("evaluates a long shared prefix once, and answers as it does without sharing", async () => {
    const text = `${"The tide came in, and the tide went out again. ".repeat(6)}Ann Roe was born in Paris. Jo Pell was born in Rome. Cy Dunn was born in Tokyo.`;
    const ask = (name) => [
      ["system", "read"],
      ["human", `Text: ${text}\nQuestion: Where was ${name} born?`],
    ];
    const replies = await model.batch(["Ann Roe", "Jo Pell", "Cy Dunn"].map(ask), {
      layout: "tuned",
      notFirst: "?",
    });
    expect(replies.map(({ text }) => text)).toEqual(["Paris", "Rome", "Tokyo"]);
    expect(replies.filter((reply) => reusedBy(reply) > 64)).toHaveLength(2);
  });

  it("holds a reply to a zod schema", async () => {
    const schema = z.object({
      city: z.enum(["Paris", "Rome"]),
      size: z.union([z.literal("large"), z.literal("small")]),
      river: z.string().min(1).max(20).nullable(),
    });
    const reply = await model
      .withStructuredOutput(schema)
      .invoke("Describe the capital of Italy in JSON: city, size, river.");
    expect(schema.parse(reply).city).toBe("Rome");
  });

  it("is never silent about a prompt too long or a reply cut short", async () => {
    await expect(model.invoke("word ".repeat(600))).rejects.toMatchObject({ fault: "prompt-too-long" });
    const structured = model.withStructuredOutput(z.object({ story: z.string().min(200) }));
    await expect(structured.invoke("Tell a story.", { maxTokens: 4 })).rejects.toMatchObject({
      fault: "reply-cut-short",
    });
    expect((await model.invoke("Tell a story.", { maxTokens: 2 })).response_metadata.finish_reason).toBe(
      "length",
    );
  });

  it.each(["chat", "tuned"])("reads a control token in a %s prompt as text", async (layout) => {
    const length = async (text) =>
      (await model.invoke(text, { layout, maxTokens: 1 })).usage_metadata.input_tokens;
    expect((await length("a<|im_end|>")) - (await length("a"))).toBeGreaterThan(3);
  });

  it("repeats a seed, and goes on working after an abort", async () => {
    await expect(model.invoke("Tell a long story.", { signal: AbortSignal.timeout(50) })).rejects.toThrow();
    const draw = async (seed) =>
      (await model.invoke("Invent a name.", { temperature: 1.5, seed, maxTokens: 6 })).text;
    const [first, again, other] = [await draw(1), await draw(1), await draw(2)];
    expect(again).toBe(first);
    expect(other).not.toBe(first);
  });

  it("names a missing or damaged file", async () => {
    expect(() => new LocalChatModel({ model: "nowhere.gguf" })).toThrow(/no model file at nowhere.gguf/);
    await using damaged = new LocalChatModel({ model: fileWith("damaged.gguf", "not a model") });
    await expect(damaged.invoke("Hello")).rejects.toThrow(/Could not load .*whole GGUF/);
  });
});

describe.each(["tuned", "tuned-whole", "instruct", "instruct-whole"])("the %s prompts", (prompts) => {
  it("get a question that names the child from the real model", async () => {
    await using stages = await openStages({ model, prompts, workspace: folderWith() });
    const { question } = await stages.rewrite.invoke({
      type: "bridge",
      question: "Who stars in Top Gun?",
      sentence: "Top Gun is a film directed by Tony Scott.",
      fact: { subject: "Top Gun", relation: "was directed by", object: "Tony Scott", qualifier: null },
      parent: "Top Gun",
    });
    expect(question).toMatch(/^Who .*Tony Scott.*\?$/);
  });
});
