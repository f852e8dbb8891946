import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { hopsmith, jsonLines, start } from "../support/cli.js";
import { folderWith } from "../support/files.js";
import { neo4j, neo4jUrl } from "../support/stores.js";

const TEXT = `Glass Harvest is a film directed by Nora Quill. It stars Ben Tolland.

Nora Quill was born in Ferrow. She studied at Merrin Academy.

Merrin Academy was founded by Otto Brand. Brand was born in Ashcombe.
`;

const cwd = folderWith({ "films.txt": TEXT, "empty.txt": "" });
const generate = ["generate", "films.txt", "--hops", "1-4", "--count", "2"];

describe("generate, on the real model", () => {
  let output = "";

  it("stops cleanly on Ctrl-C, and then finishes from where it was", async () => {
    const first = start(generate, { cwd });
    await first.until("stderr", /Writing/);
    first.child.kill("SIGINT");
    expect(await first.ended).toMatchObject({
      code: 130,
      stderr: expect.stringMatching(/\nStopped\. Run the same command.*\n$/),
    });

    const { code, stdout, stderr } = await hopsmith(generate, { cwd });
    expect(code, stderr).toBe(0);
    output = stdout;
    const keys = jsonLines(readFileSync(join(cwd, ".hopsmith/replies.jsonl"), "utf8")).map(({ key }) => key);
    expect(new Set(keys).size).toBe(keys.length);
  });

  it("gave questions of each length, resting on true facts, with no hidden name showing", async () => {
    const links = [
      "Glass Harvest+Nora Quill",
      "Ben Tolland+Glass Harvest",
      "Ferrow+Nora Quill",
      "Merrin Academy+Nora Quill",
      "Merrin Academy+Otto Brand",
      "Ashcombe+Otto Brand",
    ];
    const { stdout: text } = await hopsmith(["text", "films.txt"], { cwd });
    const questions = jsonLines(output);
    expect(new Set(questions.map(({ hops }) => hops))).toEqual(new Set([1, 2, 3, 4]));
    expect(questions.length).toBeGreaterThanOrEqual(6);
    for (const { question, steps } of questions) {
      expect(question).toContain(steps.at(-1).child);
      for (const { parent, child, evidence } of steps) {
        expect(links).toContain([parent, child].sort().join("+"));
        expect(question).not.toContain(parent);
        expect(text.slice(evidence.start, evidence.end)).toBe(evidence.text);
      }
    }
  });

  it("needs no model for a rerun", async () => {
    const env = { XDG_CACHE_HOME: folderWith(), HF_ENDPOINT: "http://127.0.0.1:1" };
    expect(await hopsmith(generate, { cwd, env })).toMatchObject({ code: 0, stdout: output });
  });

  it.runIf(neo4j)("gives the same on Neo4j", async () => {
    expect(await hopsmith([...generate, "--store", neo4jUrl], { cwd })).toMatchObject({
      code: 0,
      stdout: output,
    });
  });

  it("keeps what an --out file held, unless it is the same again", async () => {
    writeFileSync(join(cwd, "out.jsonl"), "my edits\n");
    for (const _run of [1, 2]) await hopsmith([...generate, "--out", "out.jsonl"], { cwd });
    expect(readFileSync(join(cwd, "out.jsonl"), "utf8")).toBe(output);
    expect(readFileSync(join(cwd, "out.jsonl.1.bak"), "utf8")).toBe("my edits\n");
    expect(statSync(join(cwd, "out.jsonl.2.bak"), { throwIfNoEntry: false })).toBeUndefined();
  });

  it("prints facts and chain counts with graph", async () => {
    const { stdout, stderr } = await hopsmith(["graph", "films.txt", "--facts"], { cwd });
    expect(jsonLines(stdout)).toContainEqual({
      subject: "Glass Harvest",
      relation: "stars",
      object: "Ben Tolland",
      qualifier: null,
      evidence: { source: "films.txt", start: 48, end: 69, text: "It stars Ben Tolland." },
    });
    expect(stderr).toMatch(/^5 hops +2 chains$/m);
  });
});

describe("bad input", () => {
  const offline = { XDG_CACHE_HOME: folderWith(), HF_ENDPOINT: "http://127.0.0.1:1" };

  it.each([
    [["generate", "missing.txt"], 1, /missing.txt does not exist/],
    [["generate", "empty.txt"], 1, /empty.txt has no text/],
    [["generate", "films.txt", "--hops", "0-9"], 2, /from 1 to 5/],
    [["generate", "films.txt", "--count", "0"], 2, /count must be/],
    [["generate", "films.txt", "--prompts", "terse"], 2, /prompts must be one of tuned/],
    [["generate", "films.txt", "--model", "no.gguf"], 1, /no model file/],
    [["generate", "films.txt", "--out", "no/such.jsonl"], 2, /folder that exists/],
    [["generate", "films.txt", "--workspace", "films.txt"], 1, /Cannot use films.txt as the workspace/],
    [
      ["generate", "films.txt", "--store", "bolt://neo4j:secret@127.0.0.1:1"],
      1,
      /Cannot reach Neo4j at bolt:\/\/127/,
    ],
    [["generate", "films.txt", "--workspace", "fresh"], 1, /download of .* stopped/],
    [["generate", "films.txt", "--answer", "Paris"], 1, /do not mention "Paris"/],
    [["neo4j"], 1, /needs Java 17 or later. Install it/],
    [["frobnicate"], 2, /unknown command/],
  ])("%j exits with %i and one clear message", async (args, code, message) => {
    const result = await hopsmith(args, { cwd, env: { ...offline, JAVA_HOME: cwd } });
    expect(result).toMatchObject({ code, stdout: "", stderr: expect.stringMatching(message) });
    expect(result.stderr).not.toMatch(/\n +at |secret/);
  });
});

it("doctor says what is wrong and what to do", async () => {
  const { code, stdout } = await hopsmith(["doctor", "--store", "bolt://127.0.0.1:1"], { cwd });
  expect(code).toBe(1);
  expect(stdout).toMatch(
    /^ok +Hardware.*threads[\s\S]*^problem +Store +Cannot reach Neo4j.*--store embedded/m,
  );
});

it.runIf(neo4j)("neo4j serves a store and the Browser until stopped", async () => {
  const server = start(["neo4j", "--port", "0", "--http-port", "0", "--dir", "database"], { cwd });
  try {
    const [browser] = (await server.until("stderr", /Browser is at/)).match(/http:\S+\//);
    const lines = await server.until("stdout", /NEO4J_PASSWORD=.+\n/);
    const env = Object.fromEntries(
      lines
        .trim()
        .split("\n")
        .map((line) => line.split("=")),
    );
    expect(await (await fetch(browser)).text()).toContain("Neo4j Browser");
    expect((await hopsmith(["doctor"], { cwd, env })).stdout).toContain(`Neo4j at ${env.NEO4J_URI} answers`);
    expect(statSync(join(cwd, "database/password")).mode & 0o077).toBe(0);
  } finally {
    server.child.kill("SIGINT");
  }
  expect((await server.ended).code).toBe(0);
});
