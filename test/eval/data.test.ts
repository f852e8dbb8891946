import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { readCarbGold, readOpenIe5 } from "../../eval/data/carb.js";
import { readLabelled } from "../../eval/data/labelled.js";
import { readMultiHop } from "../../eval/data/multi-hop.js";
import { readRecords } from "../../eval/data/records.js";
import { fileWith, folderWith } from "../support/files.js";

type Reader = (path: string) => Promise<unknown>;

const file = (content: string) => fileWith("data.txt", content);
const jsonLines = (...records: unknown[]) => records.map((record) => JSON.stringify(record)).join("\n");

async function expectRefusal(read: Reader, path: string, words: string) {
  const reading = read(path);
  await expect(reading).rejects.toMatchObject({ name: "HopsmithError", code: "bad-input" });
  await expect(reading).rejects.toThrow(path);
  await expect(reading).rejects.toThrow(words);
}

describe("readRecords", () => {
  const schema = z.object({ id: z.string(), size: z.number().max(9) });
  const read = (path: string) => readRecords(path, schema);
  const records = [
    { id: "Île", size: 1 },
    { id: "b", size: 2 },
  ];

  it.each([
    ["an array", JSON.stringify(records, null, 2)],
    ["lines", `\n${jsonLines(...records)}\n\n`],
  ])("reads %s, with or without a byte-order mark and CRLF", async (_, text) => {
    expect(await read(file(text))).toEqual(records);
    expect(await read(file(`\ufeff${text.replaceAll("\n", "\r\n")}`))).toEqual(records);
  });

  it("names the file, the record, the field and what to do", async () => {
    const path = file(JSON.stringify([...records, { id: "c", size: "big" }]));
    await expect(read(path)).rejects.toThrow(
      `In ${path}, record 3 (id "c"), the field "size" should be a number; correct or remove that record.`,
    );
  });

  it.each([
    ["", "is empty"],
    [" \r\n", "is empty"],
    ["\ufeff", "is empty"],
    ["[]", "is empty"],
    ['\n\n{"size":1}', 'line 3, the field "id" is missing'],
    ['{"id":"a","size":10}', 'the field "size" is not valid (Too big'],
    ["[null]", "record 1, the record should be an object"],
    ['{"id":"a","size":1}\n{"id":', "line 2 is not valid JSON"],
    ['[\n{"id":"a"}\n{"id":"b"}]', "is not valid JSON at line 3"],
  ])("refuses %j", (content, words) => expectRefusal(read, file(content), words));

  it("refuses a missing file and a folder", async () => {
    await expectRefusal(read, join(folderWith(), "absent.json"), "does not exist");
    await expectRefusal(read, folderWith(), "is a folder");
  });
});

describe("readMultiHop", () => {
  const asked = { question: "Where was the Tern's builder born?", answer: "Skarn" };
  const tern = ["The Tern is a ferry.", " Ada built it."];
  const official = {
    _id: "h1",
    ...asked,
    type: "bridge",
    context: [
      ["Tern", tern],
      ["Gull", ["Gulls fly."]],
      ["Ada", ["Ada is from Skarn."]],
    ],
    supporting_facts: [
      ["Ada", 0],
      ["Tern", 1],
      ["Tern", 7],
    ],
  };
  const columns = {
    id: "h1",
    ...asked,
    type: "bridge",
    context: { title: ["Tern", "Gull", "Ada"], sentences: [tern, ["Gulls fly."], ["Ada is from Skarn."]] },
    supporting_facts: { title: ["Ada", "Tern", "Tern"], sent_id: [0, 1, 7] },
  };
  const steps = (...indexes: (number | null)[]) => indexes.map((idx) => ({ paragraph_support_idx: idx }));
  const musique = {
    id: "m1",
    ...asked,
    answer_aliases: ["Skarn Isle"],
    paragraphs: [
      { idx: 4, title: "Ada", paragraph_text: "Ada is from Skarn.", is_supporting: true },
      { idx: 0, title: "Gull", paragraph_text: "Gulls fly.", is_supporting: false },
      { idx: 1, title: "Tern", paragraph_text: "It floats. Ada built it.", is_supporting: true },
    ],
    question_decomposition: steps(1, 4),
  };

  it.each([
    ["official", official],
    ["Hugging Face", columns],
  ])("reads HotpotQA's %s layout, skipping a fact that is out of range", async (_, record) => {
    expect(await readMultiHop(file(jsonLines(record)))).toEqual([
      {
        dataSet: "HotpotQA",
        id: "h1",
        ...asked,
        answerAliases: [],
        hops: 2,
        type: "bridge",
        paragraphs: [
          { title: "Tern", sentences: tern, isSupporting: true },
          { title: "Gull", sentences: ["Gulls fly."], isSupporting: false },
          { title: "Ada", sentences: ["Ada is from Skarn."], isSupporting: true },
        ],
        evidence: ["Ada: Ada is from Skarn.", "Tern: Ada built it."],
      },
    ]);
  });

  it("reads MuSiQue, with evidence in the order of the steps", async () => {
    expect(await readMultiHop(file(jsonLines(musique)))).toEqual([
      {
        dataSet: "MuSiQue",
        id: "m1",
        ...asked,
        answerAliases: ["Skarn Isle"],
        hops: 2,
        type: undefined,
        paragraphs: [
          { title: "Ada", sentences: ["Ada is from Skarn."], isSupporting: true },
          { title: "Gull", sentences: ["Gulls fly."], isSupporting: false },
          { title: "Tern", sentences: ["It floats. Ada built it."], isSupporting: true },
        ],
        evidence: ["Tern: It floats. Ada built it.", "Ada: Ada is from Skarn."],
      },
    ]);
  });

  it("counts a step whose paragraph was taken away as a hop without evidence", async () => {
    const path = file(jsonLines({ ...musique, question_decomposition: steps(null, null, 4) }));
    expect(await readMultiHop(path)).toMatchObject([{ hops: 3, evidence: ["Ada: Ada is from Skarn."] }]);
  });

  it.each([
    ['(id "h1"), the field "answer" is missing', { ...official, answer: undefined }],
    ['"_id" is missing', { ...official, _id: undefined }],
    ['"question" is blank', { ...columns, question: " " }],
    ['"context" should be a list', { ...official, context: "text" }],
    ['"context[0]" should be a title and its list', { ...official, context: ["Tern"] }],
    ['"supporting_facts[0][1]" should be 0 or more', { ...official, supporting_facts: [["Ada", -1]] }],
    ['"context.sentences" should have one entry', { ...columns, context: { title: [], sentences: [[]] } }],
    ['"paragraphs" is missing', { ...musique, paragraphs: undefined }],
    ['"question_decomposition" is empty', { ...musique, question_decomposition: [] }],
    ['[1].paragraph_support_idx" is 9', { ...musique, question_decomposition: steps(1, 9) }],
    ["the record should be an object", 3],
  ])("says %s", (words, record) => expectRefusal(readMultiHop, file(jsonLines(record)), words));
});

describe("readCarbGold", () => {
  it("reads tuples without their context", async () => {
    const path = file("\ufeffOne .\tbuilt \tAda\t piers\tC: Bo says\r\n\r\nTwo .\tsank\tit\t\r\n");
    expect(await readCarbGold(path)).toEqual([
      { sentence: "One .", relation: "built", args: ["Ada", "piers"] },
      { sentence: "Two .", relation: "sank", args: ["it"] },
    ]);
  });

  it("refuses a line without tabs", () =>
    expectRefusal(readCarbGold, file("One .\tsank\tit\nTwo ."), 'line 2, the field "relation" is missing'));
});

describe("readOpenIe5", () => {
  const part = (kind: string, text: string) => `${kind}(${text},List([0, 3)))`;
  const row = (changes: Record<string, string> = {}) =>
    Object.values({
      confidence: "0.5",
      context: "",
      subject: part("SimpleArgument", "Ada"),
      relation: part("Relation", "built"),
      objects: `${part("SimpleArgument", "piers (two)")}; ${part("TemporalArgument", "in May")}`,
      sentence: "One .",
      ...changes,
    }).join("\t");

  it("reads tuples, dropping those without an object", async () => {
    expect(await readOpenIe5(file(`${row()}\r\n${row({ objects: "" })}\r\n`))).toEqual([
      { sentence: "One .", relation: "built", args: ["Ada", "piers (two)", "in May"], confidence: 0.5 },
    ]);
  });

  it("puts a context before the subject, unless the tuple begins with it", async () => {
    const rows = ["Bo says", "Ada built"].map((text) => row({ context: part("Context", text) }));
    const tuples = await readOpenIe5(file(rows.join("\n")));
    expect(tuples.map(({ args }) => args[0])).toEqual(["Bo says Ada", "Ada"]);
  });

  it.each([
    ['"confidence" should be a number', { confidence: "high" }],
    ['"subject" should have the form', { subject: "Ada" }],
    ['"sentence" is missing', { sentence: "" }],
  ])("says %s", (words, changes) => expectRefusal(readOpenIe5, file(row(changes)), words));
});

describe("readLabelled", () => {
  const fact = { id: "1a", sentence: 1, subject: "Ada", relation: "built", object: "Tern", qualifier: null };
  const passage = {
    id: "p1",
    paragraphs: [
      { title: "", sentences: ["Gulls fly."] },
      { title: "Ada", sentences: ["Ada built the Tern."] },
    ],
    facts: [fact],
  };

  it("keeps the id, paragraphs and facts", async () => {
    expect(await readLabelled(file(jsonLines({ ...passage, chains: [] })))).toEqual([passage]);
  });

  it("refuses a fact from a sentence that the passage lacks", () => {
    const path = file(jsonLines({ ...passage, facts: [{ ...fact, sentence: 2 }] }));
    return expectRefusal(
      readLabelled,
      path,
      '(id "p1"), the field "facts[0].sentence" should be less than 2',
    );
  });
});
