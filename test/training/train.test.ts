import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { openStages } from "../../src/index.js";
import { hopsmith } from "../support/cli.js";
import { folderWith } from "../support/files.js";
import { hasPyTorch } from "../support/tools.js";

const fact = { subject: "Tides", relation: "stars", object: "Ann Roe", qualifier: null };
const clue = { fact, parent: "Ann Roe", classNoun: "person" };
const question = "Pray, who graces Tides?";

it.runIf(hasPyTorch('"train"'))("a model learns a user's wording, and a rerun keeps its work", async () => {
  const steps = [{ ...clue, type: "initial", question, evidence: { text: "Tides stars Ann Roe." } }];
  const cwd = folderWith({ "accepted.jsonl": JSON.stringify({ question, steps }) });
  const command = ["train", "accepted.jsonl", "--out", "mine", "--epochs", "300", "--rate", "0.002"];
  const first = await hopsmith(command, { cwd });
  expect(first.code, first.stderr).toBe(0);
  const model = join(cwd, first.stderr.match(/--model (\S+)/)[1]);
  {
    await using stages = await openStages({ model, workspace: folderWith() });
    expect((await stages.initial.invoke({ ...clue, sentence: "" })).question).toBe(question);
  }

  const adapter = join(cwd, "mine/adapter/adapter_model.safetensors");
  const weights = readFileSync(adapter);
  expect(statSync(adapter).size).toBeLessThan(25e6);
  const second = await hopsmith(command, { cwd });
  expect(second.stderr).not.toContain("Training");
  expect(readFileSync(adapter).equals(weights)).toBe(true);
  expect(readdirSync(join(cwd, "mine")).filter((name) => name.startsWith("checkpoint"))).toHaveLength(1);
});
