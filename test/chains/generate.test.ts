import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { openDatabase } from "../../src/graph/store.js";
import { buildGraph, generate, readDocument } from "../../src/index.js";
import { collect, fileWith, folderWith } from "../support/files.js";
import { FILMS, faithfulReply, ScriptedModel } from "../support/scripted-model.js";
import { neo4j, neo4jUrl } from "../support/stores.js";

async function run(text, options = {}) {
  const events = [];
  const { model = new ScriptedModel(), workspace = folderWith() } = options;
  const inputs = [text].flat().map((text, index) => ({ source: `doc${index}`, text }));
  const questions = await collect(
    generate(inputs, { ...options, model, workspace, onEvent: (event) => events.push(event) }),
  );
  return { questions, model, workspace, summary: events.at(-1).summary, events };
}

describe("generate", () => {
  it("stores questions whose offsets and steps hold together", async () => {
    const path = fileWith("films.md", `# Films\n\n${FILMS}`);
    const { text, hash } = await readDocument(path);
    const questions = await collect(
      generate(path, {
        model: new ScriptedModel(),
        workspace: folderWith(),
        hops: [1, 2, 3, 4, 5],
        count: 2,
      }),
    );

    expect(questions.map(({ hops }) => hops).sort()).toEqual([1, 1, 2, 2, 3, 3, 4, 4, 5, 5]);
    for (const { steps, answerSpan, ...question } of questions) {
      expect(question).toMatchObject({
        version: 1,
        question: steps.at(-1).question,
        sources: [{ source: path, sha256: hash }],
      });
      expect(text.slice(answerSpan.start, answerSpan.end)).toBe(question.answer);
      expect(new Set(steps.map(({ evidence }) => evidence.start)).size).toBe(question.hops);
      expect(steps.map(({ parent }) => parent)).toEqual([
        question.answer,
        ...steps.slice(0, -1).map(({ child }) => child),
      ]);
      for (const { evidence, parent } of steps) {
        expect(text.slice(evidence.start, evidence.end)).toBe(evidence.text);
        expect(question.question).not.toContain(parent);
      }
    }
  });

  it("marks the rung before an intersection as having no single answer", async () => {
    const text =
      "Ann Roe won Amber Award. Jo Pell won Amber Award. Ann Roe was born in Ferrow. Cy Dunn was born in Ferrow.";
    const { questions } = await run(text, { hops: 2, answer: "Ann Roe" });
    expect(questions).toHaveLength(1);
    expect(questions[0].steps).toMatchObject([
      { type: "initial", standalone: false },
      { type: "intersection", standalone: true },
    ]);
  });

  it("cites what a sentence leans on, and where else the fact stands", async () => {
    const model = new ScriptedModel((request) =>
      faithfulReply({ ...request, sentence: request.sentence?.replace("It ", "Tides ") }),
    );
    const text = "Tides is a fine film. It stars Ben Tolland.\n\nTides is long. It stars Ben Tolland.";
    const [{ steps }] = (await run(text, { model, hops: 1, answer: "Ben Tolland" })).questions;
    expect(steps[0].context).toMatchObject([{ text: expect.stringMatching(/^Tides is/) }]);
    expect(steps[0].alsoStatedIn.map(({ start }) => start)).toEqual([
      steps[0].evidence.start === 22 ? 60 : 22,
    ]);
  });

  it("narrows by answer, topic, spread and guess-proofness", async () => {
    const answers = async (text, options) =>
      (await run(text, { count: 50, ...options })).questions.map(({ answer }) => answer).sort();
    expect(await answers(FILMS, { hops: 3, answer: "ferrow" })).toEqual(Array(4).fill("Ferrow"));
    expect(await answers(FILMS, { hops: 1, about: "Kestrel" })).toEqual(["Kestrel Mill", "Otto Brand"]);
    expect(await answers(FILMS, { hops: 2, guessProof: true })).toEqual(["Ashcombe", "Ferrow", "Ferrow"]);
    for (const [text, spread] of [
      [FILMS, "passage"],
      [FILMS.split("\n\n"), "document"],
    ]) {
      expect(await answers(text, { hops: 2, answer: "Carrow", spread })).toEqual(["Carrow"]);
    }
    expect(await answers(FILMS, { hops: 2, answer: "Carrow" })).toEqual(["Carrow", "Carrow"]);
  });

  it("does not call a question guess-proof when its only rival is another kind of thing", async () => {
    const model = new ScriptedModel((request) =>
      request.name === "Ashcombe" ? { kind: "island" } : faithfulReply(request),
    );
    const options = { model, hops: 2, answer: "Ferrow" };
    expect((await run(FILMS, options)).questions.map(({ guessProof }) => guessProof)).toEqual([false, false]);
    await expect(run(FILMS, { ...options, guessProof: true })).rejects.toThrow(/No question passed/);
  });

  it("gives fewer rather than easier questions, and says so", async () => {
    const { questions, summary } = await run("Tides stars Ben Tolland.", { hops: [1, 2] });
    expect(questions.map(({ hops }) => hops)).toEqual([1, 1]);
    expect(summary.hops).toMatchObject([{ made: 2 }, { asked: 5, made: 0, chainsTried: 0 }]);
  });

  it.each([
    [{ hops: 3 }, /no chain of 3 hops.*longer text/],
    [{ answer: "Paris" }, /do not mention "Paris"/],
    [{ hops: 6 }, /hops must be a whole number from 1 to 5/],
    [{ count: 0 }, /count must be/],
    [{ prompts: "tuned" }, /need a local GGUF/],
    [{ store: "http://localhost" }, /must be "embedded" or a URL/],
  ])("explains why %j gives nothing", async (options, message) => {
    await expect(run("Tides stars Ben Tolland.", options)).rejects.toThrow(message);
  });
});

describe("the reader", () => {
  const readerSaying = (answers) =>
    new ScriptedModel((request) =>
      request.text && request.question?.includes("Nora Quill was born in")
        ? { answers }
        : faithfulReply(request),
    );

  it.each([
    [[], "reader-cannot-tell"],
    [["Ashcombe"], "reader-disagrees"],
    [["Ferrow", "Carrow"], "several-answers"],
  ])("that answers %j stops every chain through that step", async (answers, reason) => {
    const { questions, summary } = await run(FILMS, {
      model: readerSaying(answers),
      hops: [1, 2],
      count: 50,
    });
    expect(questions.map(({ answer }) => answer)).toContain("Ashcombe");
    expect(questions.map(({ answer }) => answer)).not.toContain("Ferrow");
    expect(Object.keys(summary.rejections)).toEqual([reason]);
  });

  it("may put a word or two round the answer, and is not asked without the checks", async () => {
    const wanted = { hops: 1, answer: "Ferrow" };
    expect(
      (await run(FILMS, { ...wanted, model: readerSaying(["the town of Ferrow"]) })).questions,
    ).toHaveLength(1);
    expect((await run(FILMS, { ...wanted, model: readerSaying([]), checks: "none" })).questions).toHaveLength(
      1,
    );
  });

  it("sees a step's sentence among others about the same thing, and never the fact", async () => {
    const { model } = await run(FILMS, { hops: 1, answer: "Ferrow" });
    expect(model.requests.at(-1)).toEqual({
      question: "What is the one that Nora Quill was born in?",
      text: "Glass Harvest was directed by Nora Quill. Nora Quill was born in Ferrow. Nora Quill studied at Merrin Academy.",
    });
  });
});

describe("a bad reply", () => {
  it.each(["Sure! Here you go.", '{"facts": [{"subj', "42", '{"facts": 3}', ""])(
    "such as %j costs one candidate",
    async (bad) => {
      const model = new ScriptedModel((request) =>
        request.sentence?.includes("Kestrel") || request.answer === "Ferrow" ? bad : faithfulReply(request),
      );
      const { questions, summary } = await run(FILMS, { model, hops: 1, count: 50 });
      expect(questions).toHaveLength(15);
      expect(summary.rejections).toEqual({ "malformed-reply": 4 });
    },
  );

  it("is read if it is only wrapped in thoughts or a fence", async () => {
    const model = new ScriptedModel(
      (request) => `<think>{hm}</think>Here:\n\`\`\`json\n${JSON.stringify(faithfulReply(request))}\n\`\`\``,
    );
    expect((await run(FILMS, { model })).questions).toHaveLength(15);
  });

  it("every time ends the run within a bound", async () => {
    const model = new ScriptedModel((request) =>
      request.fact ? { question: "What is this?" } : faithfulReply(request),
    );
    await expect(run(FILMS, { model, hops: 1, count: 1 })).rejects.toThrow(
      /No question passed the checks \(chains tried: 8\)/,
    );
  });
});

describe("the workspace", () => {
  it("makes a rerun free and the same, even after a crash cut a line short", async () => {
    const first = await run(FILMS);
    appendFileSync(join(first.workspace, "replies.jsonl"), '\n{"key":"abc","te');
    const second = await run(FILMS, { workspace: first.workspace });
    expect(second.questions).toEqual(first.questions);
    expect(second.model.requests).toEqual([]);
    expect((await run(FILMS, { workspace: first.workspace, seed: 1 })).questions).not.toEqual(
      first.questions,
    );
  });

  it("keeps every reply that came before an outage", async () => {
    const workspace = folderWith();
    const failing = new ScriptedModel((request) =>
      request.hide ? Promise.reject(new Error("503")) : faithfulReply(request),
    );
    await expect(run(FILMS, { model: failing, workspace })).rejects.toThrow(
      /The model failed: 503.*replies so far are kept/,
    );
    const { model, questions } = await run(FILMS, { workspace });
    expect(model.requests.filter((request) => request.sentence && !request.fact)).toEqual([]);
    expect(questions).toEqual((await run(FILMS)).questions);
  });

  it("reads only the changed passage again, and forgets its old facts", async () => {
    const { workspace } = await run(FILMS);
    const model = new ScriptedModel();
    const { facts } = await buildGraph(
      { source: "doc", text: FILMS.replace("Kestrel", "Heron") },
      { model, workspace },
    );
    expect(model.requests).toEqual([{ sentence: "Otto Brand owns Heron Mill." }]);
    expect(facts.at(-1).object).toBe("Heron Mill");
    expect(facts).toHaveLength(9);
  });

  it("from a newer version is refused and left as it is", async () => {
    const workspace = folderWith();
    writeFileSync(join(workspace, "workspace.json"), '{"version":99,"id":"x"}');
    await expect(run(FILMS, { workspace })).rejects.toThrow(/newer hopsmith/);
    expect(readFileSync(join(workspace, "workspace.json"), "utf8")).toContain("99");
  });
});

describe("a large corpus", () => {
  const name = (kind, index) => `${kind}${[...String(index)].map((digit) => "bcdfghjklm"[digit]).join("a")}`;
  const paragraphs = Array.from({ length: 600 }, (_, i) => [
    `${name("Film", i)} was directed by ${name("Quill", i)}.`,
    `${name("Quill", i)} was born in ${name("Town", i)}.`,
    ...(i % 2 === 0 ? [`${name("Quill", i)} directed ${name("Sequel", i)}.`] : []),
  ]).flat();

  it("is read only as far as needed, from all over, and with whatever bears on a chain", async () => {
    const text = paragraphs.join("\n\n");
    const { questions, summary } = await run(text, { hops: 2, count: 10 });
    expect(questions).toHaveLength(10);
    expect(summary.passagesRead).toBeLessThan(summary.passages / 8);
    const places = questions.map(({ answerSpan }) => answerSpan.start / text.length);
    expect(Math.max(...places) - Math.min(...places)).toBeGreaterThan(0.5);

    // A director with two films singles out neither, even if the second is in a passage that was not sampled.
    const films = questions.filter(({ answer }) => /^(?:Film|Sequel)/.test(answer));
    expect(films.length).toBeGreaterThan(0);
    for (const { steps } of films) expect(text).not.toContain(`${steps[0].child} directed`);
  });
});

it("stops when its signal is aborted", async () => {
  const controller = new AbortController();
  const model = new ScriptedModel(() => {
    controller.abort(new Error("enough"));
    return new Promise(() => {});
  });
  await expect(run(FILMS, { model, signal: controller.signal })).rejects.toThrow("enough");
});

it("keeps documents off a remote NEO4J_URI that was not named", async () => {
  process.env.NEO4J_URI = "bolt://graph.invalid:7687";
  const { events, questions } = await run(FILMS).finally(() => {
    process.env.NEO4J_URI = "";
  });
  expect(events[0].message).toMatch(/not a Neo4j on this machine/);
  expect(questions).toHaveLength(15);
});

it("counts the chains of each length", async () => {
  const text = "Tides was directed by Nora Quill. Nora Quill was born in Ferrow.";
  const report = await buildGraph(
    { source: "doc", text },
    { model: new ScriptedModel(), workspace: folderWith() },
  );
  expect(report.chains.map(({ count }) => count)).toEqual([4, 2, 0, 0, 0]);
  expect(report.countsAreExact).toBe(true);
});

it.runIf(neo4j)("gives the same questions on Neo4j, and links each to its chain there", async () => {
  const options = { hops: [1, 2, 3, 4], seed: 7, workspace: folderWith() };
  const { questions } = await run(FILMS, options);
  for (const _rerun of [1, 2])
    expect((await run(FILMS, { ...options, store: neo4jUrl })).questions).toEqual(questions);

  await using database = await openDatabase(neo4j);
  const { id, steps } = questions.at(-1);
  const { id: workspace } = JSON.parse(readFileSync(join(options.workspace, "workspace.json"), "utf8"));
  const stored = await database.query(
    `MATCH (q:HopsmithQuestion {workspace: $workspace, id: $id})-[s:STEP]->(child)-[f:FACT]-()
     WHERE f.id = q.facts[s.number - 1] RETURN child.name AS child, f.sentence AS sentence ORDER BY s.number`,
    { workspace, id },
  );
  expect(stored).toEqual(steps.map(({ child, evidence }) => ({ child, sentence: evidence.text })));
});
