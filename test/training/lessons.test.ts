import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readLessons } from "../../eval/training/sources.js";
import { tokenTree } from "../../eval/training/token-tree.js";
import { generate } from "../../src/index.js";
import { collect, fileWith, folderWith } from "../support/files.js";
import { FILMS, ScriptedModel } from "../support/scripted-model.js";

const lessonsOf = async (...records) =>
  (
    await readLessons(fileWith("data.jsonl", records.map((record) => JSON.stringify(record)).join("\n")))
  ).flat();
const repliesOf = (lessons) => lessons.map(({ task, reply }) => [task, reply]);

describe("lessons", () => {
  const passage = {
    id: "film",
    paragraphs: [{ title: "Tides", sentences: ["Tides is long.", "It stars Ann Roe and Jo Pell."] }],
    types: { Tides: "film" },
    facts: [{ id: "a", sentence: 1, subject: "Tides", relation: "stars", object: "Ann Roe" }],
    wordings: [{ fact: "a", parent: "Tides", question: "Which film stars Ann Roe?", description: null }],
    readings: [
      { question: "Who stars in Tides?", answers: ["Ann Roe", "Jo Pell"] },
      { question: "Who wrote Tides?", answers: [] },
    ],
  };

  it("come from each label of a passage, and from its sentences with no fact", async () => {
    expect(repliesOf(await lessonsOf(passage))).toEqual([
      ["facts", ""],
      ["facts", "Tides | stars | Ann Roe\n"],
      ["read", "Ann Roe | Jo Pell"],
      ["read", "?"],
      ["classify", "film"],
      ["initial", "Which film stars Ann Roe?"],
    ]);
  });

  it("come from a stored question as its owner edited it", async () => {
    const options = {
      model: new ScriptedModel(),
      workspace: folderWith(),
      hops: 2,
      answer: "Ferrow",
      count: 9,
    };
    const made = await collect(generate({ source: "films", text: FILMS }, options));
    const question = made.find(({ steps }) => steps[1].child === "Glass Harvest");
    const edited = "What is the one that the director of Glass Harvest was born in?";
    expect(repliesOf(await lessonsOf({ ...question, question: edited }))).toEqual([
      ["initial", "What is the one that Nora Quill was born in?"],
      ["rewrite", edited],
      ["describe", "the director of Glass Harvest"],
    ]);
  });

  it("come from SQuAD in either layout", async () => {
    const record = { context: "Ann Roe sang.", question: "Who sang?" };
    const lessons = await lessonsOf(
      { ...record, answers: [{ text: "Ann Roe" }] },
      { ...record, answers: { text: [] } },
    );
    expect(lessons.map(({ reply }) => reply)).toEqual(["Ann Roe", "?"]);
  });

  it("name a faulty record", async () => {
    await expect(lessonsOf(passage, { ...passage, id: "bad", facts: [] })).rejects.toThrow(
      /line 2 \(id "bad"\).*not among its facts/,
    );
  });
});

it("a token tree teaches each reply token once, after exactly its own sequence", () => {
  const tokens = fc.array(fc.nat(2), { minLength: 1, maxLength: 6 });
  fc.assert(
    fc.property(fc.array(fc.record({ prompt: tokens, reply: tokens })), (sequences) => {
      const tree = tokenTree(sequences);
      const upTo = (place) => (place < 0 ? [] : [...upTo(tree.parents[place]), tree.tokens[place]]);
      expect(tree.targets.map(([place, token]) => [...upTo(place), token])).toEqual(
        sequences.flatMap(({ prompt, reply }) =>
          reply.map((_, end) => [...prompt, ...reply.slice(0, end + 1)]),
        ),
      );
      expect(new Set(tree.tokens.map((_, place) => upTo(place).join())).size).toBe(tree.tokens.length);
    }),
    { seed: 1 },
  );
});
