import { parse } from "csv-parse/sync";
import { z } from "zod";
import { HopsmithError, messageOf } from "../../src/errors.js";
import { checkRecord } from "./check-record.js";
import { readDataFile } from "./data-file.js";
import { filledText, position } from "./fields.js";

/** One step that a person wrote: the sentence that it comes from, and its two arguments. */
export interface DerivationStep {
  title: string;
  sentence: number;
  ends: [string, string];
}

const derivationStep = z
  .tuple([z.string(), position, z.tuple([z.string(), z.string(), z.string()])])
  .transform(
    ([title, sentence, [head, , tail]]): DerivationStep => ({ title, sentence, ends: [head, tail] }),
  );

/** R4C's derivations by HotpotQA id, with the steps of all who wrote one pooled. */
export async function readDerivations(path: string): Promise<Map<string, DerivationStep[]>> {
  const entries = Object.entries(await parsed(path, JSON.parse));
  const schema = z.array(z.array(derivationStep)).transform((derivations) => derivations.flat());
  return new Map(
    entries.map(([id, value]) => [id, checkRecord({ path, place: `record ${id}`, value }, schema)]),
  );
}

const breakRow = z.object({ question_id: filledText, decomposition: filledText });

/** Break's decompositions by HotpotQA id, each as its steps. */
export async function readDecompositions(path: string): Promise<Map<string, string[]>> {
  const rows = await parsed(path, (text) => parse(text, { columns: true, skip_empty_lines: true }));
  return new Map(
    rows.map((value, index) => {
      const { question_id, decomposition } = checkRecord(
        { path, place: `record ${index + 1}`, value },
        breakRow,
      );
      const steps = decomposition.split(";").map((step) => step.replace(/^return /, ""));
      return [question_id.replace(/.*_/, ""), steps];
    }),
  );
}

async function parsed<T>(path: string, read: (text: string) => T): Promise<T> {
  const text = await readDataFile(path);
  try {
    return read(text);
  } catch (error) {
    const reason = messageOf(error).replace(/[\s\p{Cc}]+/gu, " ");
    throw new HopsmithError("bad-input", `${path} could not be parsed (${reason}); correct it.`, {
      cause: error,
    });
  }
}
