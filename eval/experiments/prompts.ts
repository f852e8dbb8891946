import type { AIMessage } from "@langchain/core/messages";
import type { ChatGeneration, LLMResult } from "@langchain/core/outputs";
import { ChainSupply } from "../../src/chains/chain-supply.js";
import type { Ladder, PlannedStep } from "../../src/chains/ladder.js";
import { type GenerateOptions, requestOf } from "../../src/chains/options.js";
import { openRun } from "../../src/chains/run.js";
import { openStages } from "../../src/chains/stages.js";
import { planSteps } from "../../src/chains/steps.js";
import { chunksOf, groupBy, present, sortBy, sumBy, takingTurns, unique } from "../../src/collections.js";
import { HopsmithError } from "../../src/errors.js";
import type { ModelChoice } from "../../src/llm/open-model.js";
import type { PromptChoice } from "../../src/prompts/variants.js";
import { runExperiment } from "../lab/experiment.js";
import { openGenerator } from "../lab/generator.js";
import type { Lab } from "../lab/lab.js";
import { readTexts, type Text, type TextOptions } from "../lab/texts.js";
import { itemOf } from "../ratings/items.js";
import { publishItems, type RatedOptions } from "../ratings/report.js";
import { hopsLabel } from "../ratings/tables.js";
import type { Results, Table } from "../report/results.js";
import { mean, share } from "../statistics.js";

/** A prompt variant on a model. Without a model, hopsmith's own. */
export interface Arm {
  name: string;
  prompts: PromptChoice;
  model?: ModelChoice | undefined;
}

export interface PromptsOptions extends RatedOptions, TextOptions, Pick<GenerateOptions, "hops"> {
  arms: Arm[];
  /** Reads the facts that the chains are made of. Default: hopsmith's own. */
  extractor?: ModelChoice | undefined;
}

interface Plan {
  steps: PlannedStep[];
  text: Text;
}

interface Outcome {
  name: string;
  /** One for each plan. `question` is null where a step could not be worded. */
  ladders: (Ladder & { question: string | null })[];
  promptTokens: number;
  replyTokens: number;
  seconds: number;
}

type Generator = Awaited<ReturnType<typeof openGenerator>>;

/** Chains that are worded and timed together. An interrupted run loses at most this many. */
const CHAINS_AT_ONCE = 48;

/** Has each variant word the same chains, and ranks them. `limit` counts chains. */
export function evaluatePrompts({ limit = 100, ...options }: PromptsOptions): Promise<Results> {
  return runExperiment("prompts", { ...options, limit }, async (lab) => {
    const { hops } = requestOf({ hops: options.hops });
    const names = options.arms.map(({ name }) => name);
    if (names.length === 0 || unique(names).length < names.length)
      throw new HopsmithError("bad-option", "Give at least one prompt variant, and none twice.");
    const { texts } = await readTexts(lab, options);
    // All are opened first, so that a faulty file or a missing model stops the run at once.
    const generators = new Map<string, Generator>();
    for (const arm of options.arms) generators.set(arm.name, await openGenerator(lab, arm));

    const plans = await planChains(lab, texts, hops, options.extractor);
    const outcomes = [];
    for (const [name, generator] of generators) outcomes.push(await wordChains(lab, name, generator, plans));
    const ranked = sortBy(outcomes, ({ ladders }) => -ladders.filter(({ question }) => question).length);

    const items = ranked.flatMap(({ name, ladders }) =>
      plans.flatMap(({ steps, text }, index) => {
        const question = ladders[index]?.question;
        return question ? itemOf(name, { question, answer: answerOf(steps), hops: steps.length }, text) : [];
      }),
    );
    const { tables } = await publishItems(lab, items, options);
    return [ranking(ranked), byHops(ranked, plans), reasons(ranked), differences(ranked, plans), ...tables];
  });
}

const answerOf = (steps: PlannedStep[]) => present(steps[0], "a first step").parent.name;

/** The chains that `generate` would try first, as evenly over the hop counts as the texts allow. */
async function planChains(
  lab: Lab,
  texts: Text[],
  hops: number[],
  model: ModelChoice | undefined,
): Promise<Plan[]> {
  await using extractor = await openGenerator(lab, { model });
  const count = Math.ceil((2 * lab.limit) / hops.length / texts.length);
  const chainsIn = async ({ input }: Text) => {
    await using run = await openRun(input, extractor.settings);
    const supply = new ChainSupply(run, requestOf({ hops, count, seed: lab.seed }));
    const offers = await supply.take(new Map(hops.map((length) => [length, count])));
    return offers.map(({ chain }) => planSteps(chain, run.graph));
  };
  const plans = await lab.map("Sampling chains", texts, 4, async (text) => {
    const chains = await lab.once(["chains", extractor.identity, text.document.hash, hops, count], () =>
      chainsIn(text),
    );
    return chains.map((steps) => ({ steps, text }));
  });
  const shuffled = lab.shuffled(plans.flat(), ({ steps }) => JSON.stringify(steps));
  if (shuffled.length === 0)
    throw new HopsmithError(
      "no-questions",
      "The texts have no chain of these hops. Give longer ones, or fewer hops.",
    );
  return takingTurns(shuffled, ({ steps }) => steps.length).slice(0, lab.limit);
}

async function wordChains(lab: Lab, name: string, generator: Generator, plans: Plan[]): Promise<Outcome> {
  await using _unloadedAfter = generator;
  await generator.load();
  const word = async (chains: PlannedStep[][], workspace: string) => {
    const tokens = { prompt: 0, reply: 0 };
    const handleLLMEnd = ({ generations }: LLMResult) => {
      const usage = ((generations[0]?.[0] as ChatGeneration | undefined)?.message as AIMessage | undefined)
        ?.usage_metadata;
      tokens.prompt += usage?.input_tokens ?? 0;
      tokens.reply += usage?.output_tokens ?? 0;
    };
    await using stages = await openStages({ ...generator.settings, workspace });
    const callbacks = [{ handleLLMEnd, awaitHandlers: true }];
    return { ladders: await stages.ladder.batch(chains, { signal: lab.signal, callbacks }), tokens };
  };
  const batches = await lab.map(
    `Wording the chains: ${name}`,
    chunksOf(
      plans.map(({ steps }) => steps),
      CHAINS_AT_ONCE,
    ),
    1,
    (chains) => lab.timedOnce(["word", generator.identity, chains], (workspace) => word(chains, workspace)),
  );
  return {
    name,
    ladders: batches
      .flatMap(({ result }) => result.ladders)
      .map((ladder, index) => ({
        ...ladder,
        question: ladder.questions[(plans[index]?.steps.length ?? 0) - 1] ?? null,
      })),
    promptTokens: sumBy(batches, ({ result }) => result.tokens.prompt),
    replyTokens: sumBy(batches, ({ result }) => result.tokens.reply),
    seconds: sumBy(batches, ({ seconds }) => seconds),
  };
}

function ranking(ranked: Outcome[]): Table {
  const passes = ({ ladders }: Outcome, index: number) => Number(Boolean(ladders[index]?.question));
  const best = present(ranked[0], "the best variant");
  return {
    title: "Variants, best first",
    note: "Passed means that every step got past hopsmith's checks within three tries, which is not the same as usable. The gap is paired by chain: if its range leaves out 0, it is unlikely to be chance.",
    plot: ["passed", "passed at the first try"],
    rows: ranked.map((outcome) => ({
      variant: outcome.name,
      chains: outcome.ladders.length,
      passed: share(outcome.ladders, ({ question }) => question !== null),
      "gap to the best":
        outcome === best
          ? null
          : mean([...best.ladders.keys()], (index) => passes(outcome, index) - passes(best, index)),
      "passed at the first try": share(outcome.ladders, ({ rejections }) => rejections.length === 0),
      "prompt tokens": outcome.promptTokens,
      "reply tokens": outcome.replyTokens,
      seconds: Math.round(outcome.seconds * 10) / 10,
    })),
  };
}

function byHops(ranked: Outcome[], plans: Plan[]): Table {
  const lengths = unique(plans.map(({ steps }) => steps.length)).sort();
  const passed = ({ ladders }: Outcome, hops: number) =>
    share(
      ladders.filter((_, index) => plans[index]?.steps.length === hops),
      ({ question }) => question !== null,
    );
  return {
    title: "Passed, by hops",
    plot: lengths.map(hopsLabel),
    rows: ranked.map((outcome) => ({
      variant: outcome.name,
      ...Object.fromEntries(lengths.map((hops) => [hopsLabel(hops), passed(outcome, hops)])),
    })),
  };
}

function reasons(ranked: Outcome[]): Table {
  const all = ranked.flatMap(({ name, ladders }) =>
    ladders.flatMap(({ rejections }) => rejections.map(({ reason }) => ({ name, reason }))),
  );
  return {
    title: "Rejected wordings, by reason",
    rows: sortBy(
      groupBy(all, ({ reason }) => reason),
      ([, group]) => -group.length,
    ).map(([reason, group]) => ({
      reason,
      ...Object.fromEntries(
        ranked.map(({ name }) => [name, group.filter((rejection) => rejection.name === name).length]),
      ),
    })),
  };
}

function differences(ranked: Outcome[], plans: Plan[]): Table {
  const rows = plans.flatMap(({ steps }, index) => {
    const wordings = ranked.map(({ name, ladders }) => {
      const { question, rejections } = present(ladders[index], "a ladder");
      return [name, question ?? `✗ ${rejections.at(-1)?.reason}: ${rejections.at(-1)?.candidate}`];
    });
    if (unique(wordings.map(([, wording]) => wording)).length === 1) return [];
    return { hops: steps.length, answer: answerOf(steps), ...Object.fromEntries(wordings) };
  });
  return {
    title: "Where the variants differ",
    note: "✗ marks the last wording of a chain that failed.",
    isListing: true,
    rows,
  };
}
