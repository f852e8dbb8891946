import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { sortBy } from "../../src/collections.js";
import { HopsmithError } from "../../src/errors.js";
import { jsonIn } from "../../src/llm/json-reply.js";
import { LocalChatModel } from "../../src/llm/local-chat-model.js";
import type { ModelChoice } from "../../src/llm/open-model.js";
import { ReplyError } from "../../src/llm/reply-error.js";
import { runExperiment } from "../lab/experiment.js";
import type { EvalOptions } from "../lab/lab.js";
import type { Results } from "../report/results.js";
import type { ShownItem } from "./items.js";
import { type Rating, verdictSchema } from "./rating.js";
import { readSample, rubricFile } from "./sample.js";

export interface JudgeOptions extends EvalOptions {
  /** The folder that `drawSample` wrote. */
  sample: string;
  /** It is sent each question with its whole document. A small model's ratings are worth little. */
  judge: ModelChoice;
}

/** Room for the rubric and a document of some 10,000 words. */
const LOCAL_JUDGE = { contextSize: 16_384, sequences: 1 };
const QUESTIONS_AT_ONCE = 4;

/** Has a model rate a sample by the rubric, into `ratings.jsonl`. `limit` counts questions. */
export function judgeSample(options: JudgeOptions): Promise<Results> {
  return runExperiment("judge", options, async (lab) => {
    const items = (await readSample(options.sample)).slice(0, lab.limit);
    const rubric = await readFile(rubricFile(), "utf8");
    await lab.noteFile(rubricFile());
    const { judge } = options;
    const isGguf = typeof judge === "string" && /\.gguf$/i.test(judge);
    await using local = isGguf ? new LocalChatModel({ model: judge, ...LOCAL_JUDGE }) : undefined;
    const ask = await lab.asker(await lab.model("judge", local ?? judge));
    const rater = lab.used.models[0]?.name ?? "judge";

    async function rate({ id, text, question, answer }: ShownItem): Promise<Rating | ReplyError> {
      try {
        const verdict = await ask(
          {
            layout: "chat",
            turns: [
              ["system", `${rubric}\nRate the one question that follows. Leave out id, rater and raterKind.`],
              ["human", JSON.stringify({ document: text, question, answer })],
            ],
            maxTokens: 256,
            schema: verdictSchema,
            read: (reply) => verdictSchema.parse(jsonIn(reply.text)),
          },
          0,
          { signal: lab.signal },
        );
        return { version: 1, id, rater, raterKind: "model", ...verdict };
      } catch (error) {
        if (error instanceof ReplyError) return error;
        throw error;
      }
    }

    // Questions on one document share most of their prompt.
    const byDocument = sortBy(items, ({ text }) => text.length);
    const outcomes = await lab.map("Rating the sample", byDocument, QUESTIONS_AT_ONCE, rate);
    const failures = outcomes.filter((outcome) => outcome instanceof ReplyError);
    if (failures.length === outcomes.length)
      throw new HopsmithError(
        "model-unavailable",
        `The judge rated no question. ${failures[0]?.message} Use a larger model.`,
      );
    const ratings = outcomes.filter((outcome) => !(outcome instanceof ReplyError));
    await writeFile(
      join(options.out, "ratings.jsonl"),
      ratings.map((rating) => `${JSON.stringify(rating)}\n`).join(""),
    );
    return [
      {
        title: "Ratings written to ratings.jsonl",
        note: "A question fails when its document is too long for the judge, or the reply is malformed.",
        rows: [{ judge: rater, questions: items.length, rated: ratings.length, failed: failures.length }],
      },
    ];
  });
}
