import { describe, expect, it } from "vitest";
import { generate } from "../../src/index.js";
import { openVariant } from "../../src/prompts/variants.js";
import { collect, fileWith, folderWith } from "../support/files.js";
import { faithfulReply, ScriptedModel } from "../support/scripted-model.js";
import { neo4j, neo4jUrl } from "../support/stores.js";

const run = (text, options) =>
  collect(
    generate({ source: "doc", text }, { model: new ScriptedModel(), workspace: folderWith(), ...options }),
  );

describe("a prompt file", () => {
  const YAML = "rewriting: whole\ninitial:\n  instruction: Ask {briefly}.\n";
  const request = {
    sentence: "A owns B.",
    fact: { subject: "A", relation: "owns", object: "B" },
    parent: "A",
  };

  it("replaces the tasks that it gives, and keeps the rest", async () => {
    const [own, builtIn] = await Promise.all([fileWith("brief.yaml", YAML), "instruct"].map(openVariant));
    expect(own).toMatchObject({ name: "brief", rewriting: "whole" });
    expect(own.version).not.toBe(builtIn.version);
    expect(own.initial(request).turns).toEqual([
      ["system", "Ask {briefly}."],
      builtIn.initial(request).turns.at(-1),
    ]);
    expect(own.describe(request).turns).toEqual(builtIn.describe(request).turns);
  });

  it.each([
    ["brief.json", JSON.stringify({ initial: { instruction: "Ask {briefly}." } })],
    ["brief.yaml", Buffer.from(`\ufeff${YAML.replaceAll("\n", "\r\n")}`, "utf16le")],
  ])("is the same when saved as %s (%#)", async (name, content) => {
    const [saved, clean] = await Promise.all(
      [fileWith(name, content), fileWith("a.yaml", YAML)].map(openVariant),
    );
    expect(saved.version).toBe(clean.version);
  });

  it.each([
    ["inital: {instruction: Ask.}", /Unrecognized key: "inital"/],
    [
      "initial: {instruction: Ask., examples: [{sentence: a, fact: a | b, parent: a, reply: c}]}",
      /initial.examples\[0\].fact: should have the form/,
    ],
    ["initial: [", /is not a prompt variant .*line 1/],
  ])("is refused with the place of its fault: %s", async (content, message) => {
    await expect(openVariant(fileWith("bad.yaml", content))).rejects.toThrow(message);
  });
});

describe.each(neo4j ? ["embedded", "Neo4j"] : ["embedded"])("with no checks, on %s", (name) => {
  const store = name === "Neo4j" ? neo4jUrl : name;

  it("asks what has two answers, and marks the question", async () => {
    const [text, options] = [
      "Ann Roe won Amber Award. Jo Pell won Amber Award.",
      { store, hops: 1, answer: "Ann Roe" },
    ];
    await expect(run(text, options)).rejects.toThrow(/no chain/);
    expect(await run(text, { ...options, checks: "none" })).toMatchObject([
      { checked: false, guessProof: false },
    ]);
  });

  it("rewrites the whole question, and keeps a wording that gives the answer away", async () => {
    const model = new ScriptedModel((request) =>
      request.question ? { rewritten: "Is it Ferrow?" } : faithfulReply(request),
    );
    const text = "Ann Roe was born in Ferrow. Ann Roe owns Kestrel Mill.";
    expect(await run(text, { store, model, hops: 2, answer: "Ferrow", checks: "none" })).toMatchObject([
      { question: "Is it Ferrow?" },
    ]);
  });
});
