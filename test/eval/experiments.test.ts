import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { readMultiHop } from "../../eval/data/multi-hop.js";
import { examOfRecord } from "../../eval/experiments/exam.js";
import { packagedFile } from "../../src/folders.js";
import { defaultManifest, ensureBuiltModel } from "../../src/llm/files/built-model.js";
import { hopsmith, jsonLines } from "../support/cli.js";
import { folderWith } from "../support/files.js";
import { GOOD_VERDICT, rowsOf } from "../support/results.js";
import { hasPyTorch } from "../support/tools.js";

const FILM = ["Glass Harvest", ["Glass Harvest is a film directed by Nora Quill.", " It stars Ben Tolland."]];
const DIRECTOR = ["Nora Quill", ["Nora Quill was born in Ferrow.", " She studied at Merrin Academy."]];
const record = (_id, question, answer, type = "bridge") => ({
  _id,
  question,
  answer,
  type,
  context: [FILM, ["Otto Brand", ["Otto Brand was born in Ashcombe."]], DIRECTOR],
  supporting_facts: [
    [FILM[0], 0],
    [DIRECTOR[0], 0],
  ],
});
const BORN = record("born", "Where was the director of Glass Harvest born?", "Ferrow");

const cwd = folderWith({
  "one.json": JSON.stringify([BORN]),
  "three.json": JSON.stringify([
    BORN,
    record("absent", "Where did she die?", "Paris"),
    record("both", "Are both?", "yes", "comparison"),
  ]),
  "broken.json": JSON.stringify([BORN, { ...BORN, _id: "bad", answer: undefined }]),
  "carb.tsv": "Nora Quill founded Merrin Academy .\tfounded\tNora Quill\tMerrin Academy\n",
  "labelled.jsonl": JSON.stringify({
    id: "film",
    paragraphs: [{ title: FILM[0], sentences: FILM[1] }],
    facts: [
      { id: "a", sentence: 0, subject: "Nora Quill", relation: "directed", object: "Glass Harvest" },
      { id: "b", sentence: 1, subject: "Glass Harvest", relation: "stars", object: "Ben Tolland" },
      { id: "c", sentence: 1, subject: "Otto Brand", relation: "owns", object: "Kestrel Mill" },
    ],
  }),
  "r4c.json": JSON.stringify({ born: [[[DIRECTOR[0], 0, ["Nora Quill", "comes from", "Ferrow"]]]] }),
  "break.csv":
    'question_id,decomposition\nHOTPOT_dev_born,"return the director of Glass Harvest ;return where was #1 born"\n',
  "said.txt": "\ufeffthe red mill\r\n\r\nFerrow\r\n",
  "gold.txt": "the red mill\nCarrow\nFerrow",
  "short.txt": "the red mill\n",
});

/** The tuned model is a chat model too, and stands in for the larger one. */
let baseline = [];
beforeAll(async () => {
  baseline = ["--baseline-model", await ensureBuiltModel(defaultManifest())];
});

async function experiment(name, ...args) {
  const { code, stdout, stderr } = await hopsmith(["eval", name, "--out", name, ...args], { cwd });
  expect(code, stderr).toBe(0);
  const read = (file) => readFileSync(join(cwd, name, file), "utf8");
  return { stdout, read, ...JSON.parse(read("results.json")) };
}

describe("each experiment, on the real model", () => {
  it("metrics keeps a blank prediction in its place", async () => {
    const results = await experiment("metrics", "--predictions", "said.txt", "--references", "gold.txt");
    expect(JSON.parse(results.stdout)).toMatchObject({ n: 3, em: 2 / 3, rougeL: expect.closeTo(2 / 3, 6) });
    expect(rowsOf(results, "Scores")).toMatchObject([{ EM: { value: 2 / 3, n: 3 } }]);
  });

  it("quality counts the records that gave no question, and does nothing twice", async () => {
    const results = await experiment("quality", "--data", "three.json", ...baseline);
    expect(rowsOf(results, "Records").slice(0, 2)).toMatchObject(
      ["hopsmith", "paper's method"].map((system) => ({
        system,
        records: 2,
        delivered: { value: 0.5 },
        "answer not in the text": 1,
      })),
    );
    expect(rowsOf(results, "Likeness")[0]["ROUGE-L"].value).toBeGreaterThan(0.3);
    expect(jsonLines(results.read("questions.jsonl"))).toContainEqual(
      expect.objectContaining({ system: "gold", question: BORN.question }),
    );
    expect(results).toMatchObject({
      hardware: expect.stringMatching(/threads/),
      models: [{ sha256: expect.stringMatching(/^[\da-f]{64}$/) }],
      prompts: ["tuned@2", "direct@1"],
      data: [{ path: "three.json" }],
    });
    expect(results.read("report.html")).toMatch(/<svg[\s\S]*Where was the director of Glass Harvest born\?/);

    const replies = results.read("workspace/replies.jsonl");
    const again = await experiment("quality", "--data", "three.json", ...baseline);
    expect([again.tables, again.read("workspace/replies.jsonl")]).toEqual([results.tables, replies]);
  });

  it.runIf(hasPyTorch('"eval control"'))(
    "control has both readers answer our questions and the data set's",
    async () => {
      const results = await experiment("control", "--data", "one.json", "--limit", "1", ...baseline);
      const rows = rowsOf(results, "The extractive reader");
      expect(rows[0]).toMatchObject({ questions: "hopsmith", hops: "1 hop", n: 1 });
      // A single-hop reader may stop at the director or take the wrong birthplace, and is scored by what it says.
      const given = rowsOf(results, "What the extractive reader").at(-1)["full evidence"];
      expect(["Nora Quill", "Ferrow", "Ashcombe"]).toContain(given);
      expect(rows.at(-1)).toMatchObject({
        questions: "HotpotQA one.json",
        "EM, full evidence": { value: Number(given === "Ferrow") },
      });
      expect(rowsOf(results, "The chat reader")[0]["F1, closed-book"].n).toBe(1);
      expect(rows[0]).not.toHaveProperty(["F1, closed-book"]);
    },
  );

  it("dataset makes a stored question of a record, and counts those that it drops", async () => {
    const { code, stderr } = await hopsmith(["dataset", "three.json", "--out", "rows.jsonl"], { cwd });
    expect(code, stderr).toBe(0);
    expect(stderr).toMatch(/Made 1 row from 3 records.*1 other-type/s);
    const [{ steps, answerSpan, record, ...row }] = jsonLines(readFileSync(join(cwd, "rows.jsonl"), "utf8"));
    expect(row).toMatchObject({ hops: 2, checked: false, question: BORN.question, answer: "Ferrow" });
    expect(steps).toMatchObject([
      { type: "initial", question: "Where was Nora Quill born?", evidence: { text: DIRECTOR[1][0] } },
      { type: "bridge", parent: "Nora Quill", child: "Glass Harvest", evidence: { text: FILM[1][0] } },
    ]);
    expect(record.subAnswers).toEqual(["Nora Quill", "Ferrow"]);
    expect(record.text.slice(answerSpan.start, answerSpan.end)).toBe("Ferrow");
  });

  it("decomposition compares those rows with what people wrote", async () => {
    const written = ["--derivations", "r4c.json", "--decompositions", "break.csv"];
    const results = await experiment("decomposition", "--data", "one.json", ...written);
    expect(rowsOf(results, "Steps against")).toMatchObject([
      { steps: 2, "same sentence": { value: 0.5 }, "same entities": { value: 0.5 } },
    ]);
    const [parts] = rowsOf(results, "Sub-questions");
    expect(parts["word F1"].value).toBeGreaterThan(parts.floor.value);
  });

  it.runIf(hasPyTorch('"eval augment"'))("augment trains a reader on each mixture", async () => {
    const results = await experiment(
      "augment",
      "--train",
      "one.json",
      "--test",
      "one.json",
      "--seeds",
      "1",
      ...baseline,
    );
    const [alone, ours] = rowsOf(results, "A small reader");
    expect([alone, ours]).toMatchObject([
      { gold: 1, generated: 0 },
      { gold: 1, generated: 2 },
    ]);
    expect(ours["F1 gained"].value).toBeCloseTo(ours.F1.value - alone.F1.value, 9);
  });

  it("extraction scores against CaRB and labels", async () => {
    const results = await experiment("extraction", "--carb", "carb.tsv", "--labelled", "labelled.jsonl");
    expect(rowsOf(results, "CaRB")[1]).toMatchObject({ system: "hopsmith, trusted", f1: { value: 1 } });
    expect(rowsOf(results, "Labelled").at(-1)).toMatchObject({
      precision: { value: 1 },
      recall: { value: 2 / 3 },
    });
  });

  it("prompts ranks a user's file beside a built-in variant", async () => {
    const variants = [packagedFile("examples/plain-words.yaml"), "tuned"];
    const results = await experiment(
      "prompts",
      "--data",
      "one.json",
      "--limit",
      "3",
      "--variants",
      ...variants,
    );
    const rows = rowsOf(results, "Variants");
    expect(rows.map(({ variant }) => variant).sort()).toEqual(["plain-words.yaml", "tuned"]);
    expect(rows[1]["gap to the best"].value).toBeCloseTo(rows[1].passed.value - rows[0].passed.value, 9);
    expect(rows[0].passed.value).toBeGreaterThanOrEqual(Math.max(rows[1].passed.value, 2 / 3));
    for (const row of rows) expect(row["prompt tokens"]).toBeGreaterThan(row["reply tokens"]);
    expect(rowsOf(results, "Where the variants differ").length).toBeGreaterThan(0);
  });

  it("peers turns ratings into usable questions a minute, on the first run's times", async () => {
    const args = ["--data", "one.json", "--systems", "hopsmith"];
    const [unrated] = rowsOf(await experiment("peers", ...args), "Each system");
    expect(unrated).toMatchObject({ asked: 1, delivered: 1, crashed: 0, usable: null });

    await hopsmith(["eval", "sample", "peers", "--out", "sample"], { cwd });
    const [{ id }] = jsonLines(readFileSync(join(cwd, "sample/sample.jsonl"), "utf8"));
    writeFileSync(
      join(cwd, "rated.jsonl"),
      JSON.stringify({ id, rater: "a", raterKind: "model", ...GOOD_VERDICT }),
    );
    const [rated] = rowsOf(await experiment("peers", ...args, "--ratings", "rated.jsonl"), "Each system");
    expect(rated.seconds).toBe(unrated.seconds);
    expect(Math.round(60 / rated["usable a minute"].value)).toBe(rated.seconds);
  });
});

it("an exam shows the evidence among distractors, and withholds one piece of it", async () => {
  const { fullText, withheldText } = examOfRecord((await readMultiHop(join(cwd, "one.json")))[0], 0);
  const evidenceIn = (text) => [FILM[1][0], DIRECTOR[1][0]].filter((sentence) => text.includes(sentence));
  expect([evidenceIn(fullText).length, evidenceIn(withheldText).length]).toEqual([2, 1]);
  expect(withheldText).toContain("Otto Brand: Otto Brand was born in Ashcombe.");
});

it.each([
  [
    ["quality", "--data", "broken.json"],
    1,
    /broken.json, record 2 \(id "bad"\), the field "answer" is missing/,
  ],
  [["control", "--data", "one.json"], 1, /needs .*python. Install it with: bash .*setup.sh reader/],
  [["control"], 2, /Give documents/],
  [["extraction", "--limit", "0"], 2, /limit must be/],
  [["prompts", "--data", "one.json", "--variants", "gold.txt"], 1, /gold.txt is not a prompt variant/],
  [
    ["metrics", "--predictions", "said.txt", "--references", "short.txt"],
    1,
    /short.txt has 1 lines where 3 are needed/,
  ],
])("eval %j exits with %i and one clear message", async (args, code, message) => {
  const out = folderWith();
  const env = { XDG_CACHE_HOME: folderWith(), HF_ENDPOINT: "http://127.0.0.1:1" };
  const result = await hopsmith(["eval", ...args, "--out", out], { cwd, env });
  expect(result).toMatchObject({ code, stdout: "", stderr: expect.stringMatching(message) });
  expect(existsSync(join(out, "results.json"))).toBe(false);
});
