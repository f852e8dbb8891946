import type { StageOptions } from "../../src/chains/options.js";
import { groupBy, sortBy, sumBy, unique } from "../../src/collections.js";
import { HopsmithError } from "../../src/errors.js";
import {
  type Contestant,
  directContestant,
  type Entry,
  hopsmithContestant,
  pythonContestant,
} from "../baselines/contestants.js";
import { runExperiment } from "../lab/experiment.js";
import type { Lab } from "../lab/lab.js";
import { readTexts, type Text, type TextOptions } from "../lab/texts.js";
import { toolPath } from "../lab/tools.js";
import { ratio } from "../metrics/ratios.js";
import { wordsOf } from "../metrics/tokens.js";
import { SYSTEMS, type SystemName } from "../names.js";
import { type Item, itemOf } from "../ratings/items.js";
import { publishItems, type RatedOptions } from "../ratings/report.js";
import { type Rated, usableShare } from "../ratings/tables.js";
import type { Results, Table } from "../report/results.js";
import { scaled } from "../statistics.js";

export interface PeersOptions extends RatedOptions, TextOptions, Pick<StageOptions, "model"> {
  /** Default: all. */
  systems?: readonly SystemName[] | undefined;
  /** The GGUF of every system but `hopsmith`. Default: SmolLM2-1.7B-Instruct, from `eval/setup.sh`. */
  baselineModel?: string | undefined;
  /** A system that has taken this long starts no further text. Default: no limit. */
  minutes?: number | undefined;
}

interface Turn extends Required<Entry> {
  system: SystemName;
  text: Text;
  asked: number;
  items: Item[];
}

const WORDS_PER_QUESTION = 200;

const CAVEAT =
  "Ragas and DeepEval are made for far larger models than this one: the figures show what each system does on this machine, not what they can do at their best.";

/** hopsmith and its alternatives on the same texts and cores. `limit` counts texts. */
export function evaluatePeers(options: PeersOptions): Promise<Results> {
  return runExperiment("peers", options, async (lab) => {
    const { systems = SYSTEMS, minutes = Number.POSITIVE_INFINITY } = options;
    const texts = inTurn(lab, (await readTexts(lab, options)).texts).slice(0, lab.limit);
    const openers = unique(systems).map((system) => ({ system, open: openerOf(lab, system, options) }));

    const turns: Turn[] = [];
    for (const { system, open } of openers) {
      await using contestant = await open();
      let spent = 0;
      await lab.map(`Writing questions: ${system}`, texts, 1, async (text) => {
        if (spent >= minutes * 60) return;
        const turn = await takeTurn(lab, system, contestant, text);
        spent += turn.seconds;
        turns.push(turn);
      });
    }

    const { rated, tables } = await publishItems(
      lab,
      turns.flatMap(({ items }) => items),
      options,
    );
    const finishedByAll = ({ text }: Turn) =>
      turns.filter((turn) => turn.text === text).length === openers.length;
    const crashes = turns.flatMap(({ system, text, crashes }) =>
      crashes.map((error) => ({ system, text: text.document.source, error })),
    );
    return [
      scoreboard("Each system, on all the texts that it reached", turns, rated),
      ...(turns.every(finishedByAll)
        ? []
        : [scoreboard("On the texts that every system reached", turns.filter(finishedByAll), rated)]),
      ...tables,
      { title: "Crashes", isListing: true, rows: crashes },
    ];
  });
}

/** Documents are spread evenly among the contexts, so that a system which runs out of time has met both. */
function inTurn(lab: Lab, texts: Text[]): Text[] {
  const placed = [...groupBy(texts, ({ kind }) => kind).values()].flatMap((group) =>
    lab
      .shuffled(group, ({ document }) => document.hash)
      .map((text, index) => ({ text, place: (index + 0.5) / group.length })),
  );
  return sortBy(placed, ({ place }) => place).map(({ text }) => text);
}

/** Checks at once that the system's tools are there, and leaves starting them for its turn. */
function openerOf(lab: Lab, system: SystemName, options: PeersOptions): () => Promise<Contestant> {
  if (!SYSTEMS.includes(system))
    throw new HopsmithError("bad-option", `systems must be among ${SYSTEMS.join(", ")}.`);
  if (system === "hopsmith") return () => hopsmithContestant(lab, { model: options.model });
  const gguf = options.baselineModel ?? toolPath("baselineModel");
  if (system === "hopsmith-instruct")
    return () => hopsmithContestant(lab, { model: gguf, prompts: "instruct" });
  toolPath("llamaServer");
  if (system === "direct") return () => directContestant(lab, gguf);
  toolPath(system);
  return () => pythonContestant(lab, system, gguf);
}

async function takeTurn(lab: Lab, system: SystemName, contestant: Contestant, text: Text): Promise<Turn> {
  const asked = Math.ceil(wordsOf(text.document.text).length / WORDS_PER_QUESTION);
  const { result, seconds } = await lab.timedOnce(
    [system, contestant.identity, text.document.hash, asked],
    (workspace) => contestant.make(text, asked, workspace),
  );
  return {
    system,
    text,
    asked,
    seconds,
    ...result,
    items: result.questions.map((made) => itemOf(system, made, text)),
  };
}

function scoreboard(title: string, turns: Turn[], rated: Rated[]): Table {
  const rows = [...groupBy(turns, ({ system }) => system)].map(([system, own]) => {
    const items = new Set(own.flatMap((turn) => turn.items));
    const ownRated = rated.filter(({ item }) => items.has(item));
    const minutes = sumBy(own, ({ seconds }) => seconds) / 60;
    const usable = usableShare(ownRated);
    return {
      system,
      texts: own.length,
      asked: sumBy(own, ({ asked }) => asked),
      delivered: items.size,
      crashed: sumBy(own, ({ crashes }) => crashes.length),
      seconds: Math.round(minutes * 60),
      rated: ownRated.length,
      usable,
      "usable a minute": scaled(usable, ratio(items.size, minutes)),
    };
  });
  const note = `Every stage is timed, from the text to the last question; loading a model is not. Usable comes from ratings: draw a sample of this folder, and run again with --ratings. ${CAVEAT}`;
  return { title, note, plot: ["usable a minute"], rows };
}
