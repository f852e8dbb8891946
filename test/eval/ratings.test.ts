import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { drawSample, judgeSample, reportRatings } from "../../eval/index.js";
import { itemOf, writeItems } from "../../eval/ratings/items.js";
import { jsonLines } from "../support/cli.js";
import { fileWith, folderWith } from "../support/files.js";
import { GOOD_VERDICT, rowsOf } from "../support/results.js";
import { ScriptedModel } from "../support/scripted-model.js";

const source = { kind: "document", document: { text: "Nora Quill was born in Ferrow." } };
const made = (system, hops, count) =>
  Array.from({ length: count }, (_, index) =>
    itemOf(system, { question: `${system} ${index}?`, answer: "Ferrow", hops }, source),
  );

const ours = made("ours", 2, 4);
const peer = made("peer", null, 3);
const run = folderWith();
await writeItems(run, [...ours, ...peer]);

const rating = ({ id }, changes = {}) => ({
  id,
  rater: "a",
  raterKind: "model",
  ...GOOD_VERDICT,
  ...changes,
});
const ratingsFile = (ratings) =>
  fileWith("ratings.jsonl", ratings.map((each) => JSON.stringify(each)).join("\n"));

describe("a sample", () => {
  it("has the limit from each group, mixed, with the text and nothing that tells the groups apart", async () => {
    const out = folderWith();
    expect(await drawSample({ runs: [run], out, limit: 3 })).toBe(6);
    const shown = jsonLines(readFileSync(join(out, "sample.jsonl"), "utf8"));
    expect(Object.keys(shown[0])).toEqual(["version", "id", "document", "question", "answer"]);
    expect(shown.map(({ question }) => question[0]).join("")).not.toMatch(/^ooo|^ppp/);
    expect(readFileSync(join(out, shown[0].document), "utf8")).toBe(source.document.text);
  });

  it("is not written among a user's own files", async () => {
    const out = folderWith({ "sample.jsonl": "mine" });
    await expect(drawSample({ runs: [run], out })).rejects.toThrow(/has other files in it/);
    expect(readFileSync(join(out, "sample.jsonl"), "utf8")).toBe("mine");
  });

  it("cannot be made to read a file outside its run", async () => {
    const folder = folderWith();
    writeFileSync(join(folder, "questions.jsonl"), JSON.stringify({ ...ours[0], document: "../secret.txt" }));
    await expect(drawSample({ runs: [folder], out: folderWith() })).rejects.toThrow(
      /should name a file in documents/,
    );
  });
});

describe("ratings", () => {
  it("give shares, faults and agreement, and say who rated", async () => {
    const first = ratingsFile([
      rating(ours[0]),
      rating(ours[1], { hops: 3 }),
      rating(ours[2], { faithful: false, fault: "false-fact" }),
      rating(ours[3]),
      rating(peer[0], { hops: 3 }),
      rating(peer[1], { hops: 1 }),
    ]);
    const person = { rater: "b", raterKind: "person" };
    const second = ratingsFile([rating(ours[0], person), rating(ours[1], person)]);
    const results = await reportRatings({ runs: [run], ratings: [first, second], out: folderWith() });

    expect(rowsOf(results, "Usable questions")).toMatchObject([
      { system: "ours", rated: 4, usable: { value: 0.5 }, sound: { value: 0.75 } },
      { system: "peer", rated: 2, usable: { value: 0.5 }, sound: { value: 1 } },
    ]);
    expect(results.tables[0].note).toContain("6 questions are model-labelled (a).");
    expect(new Set(rowsOf(results, "Why questions"))).toEqual(
      new Set([
        { fault: "too-many-hops", ours: 1, peer: 0 },
        { fault: "false-fact", ours: 1, peer: 0 },
        { fault: "too-few-hops", ours: 0, peer: 1 },
      ]),
    );
    expect(rowsOf(results, "Hops asked")[0]).toMatchObject({ "found 2": 3, "found 3": 1 });
    expect(rowsOf(results, "Agreement")[0]).toMatchObject({
      judgement: "usable",
      questions: 2,
      same: { value: 0.5 },
    });
  });

  it.each([
    [
      [rating(ours[0]), rating(ours[1], { right: "yes" })],
      /line 2 \(id "\w+"\), the field "right" should be true or false/,
    ],
    [[rating({ id: "unknown" })], /No rating in .* is of one of these questions/],
  ])("are refused when faulty (%#)", async (ratings, message) => {
    await expect(
      reportRatings({ runs: [run], ratings: [ratingsFile(ratings)], out: folderWith() }),
    ).rejects.toThrow(message);
  });

  it("can come from a judge model, whose bad reply costs one rating", async () => {
    const [sample, out] = [folderWith(), folderWith()];
    await drawSample({ runs: [run], out: sample });
    const judge = new ScriptedModel(({ question }) => (question === "peer 0?" ? "No idea." : GOOD_VERDICT));
    expect(rowsOf(await judgeSample({ sample, judge, out }), "Ratings")).toMatchObject([
      { rated: 6, failed: 1 },
    ]);
    expect(Object.keys(judge.requests[0])).toEqual(["document", "question", "answer"]);

    const results = await reportRatings({
      runs: [run],
      ratings: [join(out, "ratings.jsonl")],
      out: folderWith(),
    });
    expect(results.tables[0].note).toContain("6 questions are model-labelled (scripted-");
  });

  it("leave a question's markup as text in the report", async () => {
    const [folder, out] = [folderWith(), folderWith()];
    const item = itemOf(
      '<b x="',
      { question: "<script>alert(1)</script>?", answer: "&lt;", hops: 2 },
      source,
    );
    await writeItems(folder, [item]);
    await reportRatings({ runs: [folder], ratings: [ratingsFile([rating(item)])], out });
    const page = readFileSync(join(out, "report.html"), "utf8");
    expect(page).toContain("<td>&lt;script&gt;alert(1)&lt;/script&gt;?</td><td>&amp;lt;</td>");
    expect(page).not.toMatch(/<script|<b |https?:/);
  });
});
