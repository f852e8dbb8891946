import { present, sumBy } from "../collections.js";
import type { DocumentInput } from "../documents/load.js";
import { HopsmithError } from "../errors.js";
import type { Summary } from "../events.js";
import type { Question } from "../question.js";
import { ChainSupply, type Offer } from "./chain-supply.js";
import { SeenQuestions } from "./duplicates.js";
import { hasLikelyRivals } from "./guess-proof.js";
import { type GenerateOptions, type Request, requestOf } from "./options.js";
import { openRun, type Run } from "./run.js";
import { assembleQuestion, planSteps } from "./steps.js";

/** The bound on resampling: chains tried for each question asked. */
const CHAINS_PER_QUESTION = 8;

/** Chains of one hop count that are worded together. More would only delay the first question. */
const CHAINS_AT_ONCE = 64;

/**
 * Turns documents into questions of exactly the hops asked, and yields each as it passes the checks.
 * It may yield fewer than asked, and the closing `summary` event says why; if it can make none, it throws.
 */
export async function* generate(
  inputs: DocumentInput | readonly DocumentInput[],
  options: GenerateOptions = {},
): AsyncGenerator<Question, void> {
  const request = requestOf(options);
  await using run = await openRun(inputs, options);
  const { graph, store, signal, emit } = run;
  const supply = new ChainSupply(run, request);
  const seen = new SeenQuestions();
  const tallies = request.hops.map((hops) => ({ hops, asked: request.count, made: 0, chainsTried: 0 }));
  const made = () => sumBy(tallies, (tally) => tally.made);
  const showProgress = () =>
    emit({ type: "progress", task: "write", done: made(), total: request.count * tallies.length });

  for (let wanted = stillWanted(tallies); wanted.size > 0; wanted = stillWanted(tallies)) {
    const offers = await supply.take(wanted);
    if (offers.length === 0) break;
    showProgress();
    // All are worded at once but taken in order, so the output does not depend on which replies were cached.
    const jobs = offers.map((offer) => ({ chain: offer.chain, wording: word(offer, run) }));
    for (const { wording } of jobs) wording.catch(() => {}); // each is awaited below, unless the run ends first

    for (const { chain, wording } of jobs) {
      const { questions, classNouns, rejections, isRefuted, guessProof } = await wording.finally(() =>
        signal.throwIfAborted(),
      );
      const tally = present(
        tallies.find(({ hops }) => hops === chain.clues.length),
        "a tally",
      );
      tally.chainsTried++;
      for (const rejection of rejections) emit({ type: "rejection", rejection });
      if (questions.length < chain.clues.length) {
        supply.giveUp(chain, questions.length, isRefuted);
        continue;
      }
      const question = assembleQuestion(chain, { questions, classNouns }, guessProof, graph);
      const isGuessable = request.guessProof && !guessProof;
      if (isGuessable || (graph.isChecked && !seen.addIfNew(question.question, chain.answer))) {
        const { type, evidence } = present(question.steps.at(-1), "the last step");
        emit({
          type: "rejection",
          rejection: {
            stage: type,
            reason: isGuessable ? "guessable" : "duplicate",
            candidate: question.question,
            sentence: evidence.text,
          },
        });
        supply.giveUp(chain);
        continue;
      }
      await store.writeQuestion(question, chain);
      tally.made++;
      showProgress();
      yield question;
    }
  }

  const summary = summaryOf(run, tallies);
  emit({ type: "summary", summary });
  if (made() === 0) throw new HopsmithError("no-questions", whyNone(summary, request));
}

/**
 * All the model's work on one chain. None of it may wait on the store or the caller: that would change which
 * calls are decoded together, and with that the rounding, from one run to the next.
 */
async function word({ chain, rivals }: Offer, run: Run) {
  const ladder = await run.stages.ladder.invoke(planSteps(chain, run.graph), { signal: run.signal });
  const isWhole = ladder.questions.length === chain.clues.length;
  const guessProof =
    isWhole && rivals !== undefined && (await hasLikelyRivals(chain, rivals, ladder.classNouns, run));
  return { ...ladder, guessProof };
}

function stillWanted(tallies: Summary["hops"]): Map<number, number> {
  const wanted = tallies.map(({ hops, asked, made, chainsTried }): [number, number] => [
    hops,
    Math.min(asked - made, asked * CHAINS_PER_QUESTION - chainsTried, CHAINS_AT_ONCE),
  ]);
  return new Map(wanted.filter(([, count]) => count > 0));
}

function summaryOf({ graph, rejections }: Run, hops: Summary["hops"]): Summary {
  return {
    hops,
    rejections,
    passages: graph.corpus.passages.length,
    passagesRead: graph.readPassages.size,
    facts: graph.facts.size,
  };
}

function whyNone({ hops, passages, passagesRead, facts }: Summary, request: Request): string {
  const tried = sumBy(hops, ({ chainsTried }) => chainsTried);
  if (tried > 0)
    return `No question passed the checks (chains tried: ${tried}). Try another --seed, fewer hops or a larger --model.`;
  if (passages === 0)
    return "The documents have no sentences to read, only headings, code, exercises or references. Give a text with prose.";
  if (passagesRead === 0)
    return `The documents do not mention "${request.answer ?? request.about}". Check its spelling against "hopsmith text FILE".`;
  if (facts === 0)
    return "The model found no facts in the documents. The default model reads English prose; for anything else, pass --model.";
  const limits = [
    request.answer && "--answer",
    request.about && "--about",
    request.spread !== "sentence" && "--spread",
    request.guessProof && "--guess-proof",
  ].filter(Boolean);
  const advice = limits.length > 0 ? `Loosen ${limits.join(" or ")}` : "Give a longer text";
  return `The facts found (${facts}) form no chain of ${request.hops.join(" or ")} hops. ${advice}, or ask for fewer hops; "hopsmith graph" counts the chains.`;
}
