import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { readLabelled } from "../../eval/data/labelled.js";
import { readRawRecords } from "../../eval/data/records.js";
import { packagedFile } from "../../src/folders.js";

const files = readdirSync(packagedFile("models/data"))
  .filter((name) => name.endsWith(".jsonl") && name !== "decompositions.jsonl")
  .map((name) => `models/data/${name}`);

const sentencesOf = ({ paragraphs }) => paragraphs.flatMap(({ sentences }) => sentences);
const has = (text, phrase) => text.toLowerCase().includes(phrase.toLowerCase());

it.each(files)("%s has arguments from its text, and wordings that name the right one", async (file) => {
  await readLabelled(packagedFile(file));
  for (const { value: passage } of await readRawRecords(packagedFile(file))) {
    const text = [...passage.paragraphs.map(({ title }) => title), ...sentencesOf(passage)].join(" ");
    for (const argument of passage.facts.flatMap(({ subject, object }) => [subject, object])) {
      expect(has(text, argument), `${passage.id}: ${argument}`).toBe(true);
    }
    for (const answer of (passage.readings ?? []).flatMap(({ answers }) => answers))
      expect(has(text, answer), `${passage.id}: ${answer}`).toBe(true);
    for (const { fact, parent, question, description } of passage.wordings) {
      const { subject, object } = passage.facts.find(({ id }) => id === fact);
      expect([subject, object]).toContain(parent);
      expect(passage.types[parent]).toBeTruthy();
      for (const wording of [question, description].filter(Boolean))
        expect(has(wording, parent === subject ? object : subject), `${passage.id}: ${wording}`).toBe(true);
    }
  }
});

it("no training sentence is among the held-out passages", async () => {
  const heldOut = new Set(
    (await readLabelled(packagedFile("eval/data/held-out-passages.jsonl"))).flatMap(sentencesOf),
  );
  const training = (await Promise.all(files.map((file) => readLabelled(packagedFile(file)))))
    .flat()
    .flatMap(sentencesOf);
  expect(training.length).toBeGreaterThan(0);
  expect(training.filter((sentence) => heldOut.has(sentence))).toEqual([]);
});
