import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type {
  BatchingOptions,
  EvaluationPriority,
  LlamaContext,
  LlamaContextSequence,
  Token,
} from "node-llama-cpp";
import { sortBy } from "../collections.js";
import { type Decoded, type DecodeRequest, decode } from "./decoding.js";

/**
 * llama.cpp computes together only runs of consecutive sequences. The scheduler passes each sequence's
 * index as its priority, and a context made with these options puts every batch in that order.
 */
export const LOCKSTEP_BATCHING: BatchingOptions = {
  itemPrioritizationStrategy: ({ items }) =>
    sortBy(items, (item) => item.evaluationPriority).map((item) => ({
      item,
      processAmount: item.tokens.length,
    })),
};

/** Only the head of the queue is searched for a reusable prefix, so a long queue costs no more a round. */
const LOOKAHEAD = 128;

/** A shorter prefix saves less than the gap it may leave in the run of busy sequences. */
const WORTH_REUSING = 8;

/** A prefix of this many tokens, such as a prompt's examples, is faster copied than evaluated again. */
const WORTH_COPYING = 64;

/** Idle sequences cut a batch in two, and a second pass over the weights costs more than this many spare tokens. */
const WIDEST_GAP_FILLED = 3;

interface Job {
  request: DecodeRequest;
  resolve(reply: Decoded): void;
  reject(error: unknown): void;
}

interface Slot {
  index: number;
  sequence: LlamaContextSequence;
  running?: { job: Job; steps: AsyncGenerator<void, Decoded | undefined> } | undefined;
}

/** Advances all running replies by one token a round, which llama.cpp then decodes as one batch. */
export class Scheduler {
  readonly #slots: Slot[];
  readonly #reusePrefixes: boolean;
  readonly #canCopy: boolean;
  #queue: Job[] = [];
  #arrived: Job[] = [];
  #rounds: Promise<void> | undefined;
  #closed = false;

  constructor(context: LlamaContext, { reusePrefixes }: { reusePrefixes: boolean }) {
    this.#reusePrefixes = reusePrefixes;
    this.#slots = Array.from({ length: context.totalSequences }, (_, index) => ({
      index,
      sequence: context.getSequence(),
    }));
    // Recurrent and sliding-window models cannot cut a copied state back to the shared prefix.
    this.#canCopy = reusePrefixes && !this.#slots.some(({ sequence }) => sequence.needsCheckpoints);
  }

  run(request: DecodeRequest): Promise<Decoded> {
    return new Promise((resolve, reject) => {
      this.#arrived.push({ request, resolve, reject });
      this.#rounds ??= this.#runRounds();
    });
  }

  /** Fails what is unfinished, and returns once llama.cpp is idle. */
  async close(): Promise<void> {
    this.#closed = true;
    await this.#rounds;
  }

  async #runRounds(): Promise<void> {
    for (;;) {
      // Callers whose replies have just ended get their turn to send the next prompt.
      await setImmediate();
      await this.#admit();
      const busy = this.#slots.filter((slot) => slot.running);
      if (busy.length + this.#queue.length + this.#arrived.length === 0) break;
      await Promise.all([...busy.map((slot) => this.#advance(slot)), ...this.#gapsAmong(busy).map(markTime)]);
    }
    this.#rounds = undefined;
  }

  #gapsAmong(busy: Slot[]): Slot[] {
    if (!this.#canCopy) return [];
    return busy.flatMap(({ index }, place) => {
      const gap = this.#slots.slice(index + 1, busy[place + 1]?.index ?? 0);
      return gap.length <= WIDEST_GAP_FILLED ? gap : [];
    });
  }

  async #admit(): Promise<void> {
    // New arrivals go first: they continue work that is under way, whose prefix is still in a slot.
    this.#queue = [...this.#arrived.splice(0), ...this.#queue].filter((job) => !this.#failIfStopped(job));
    const head = this.#queue.slice(0, LOOKAHEAD);
    const pairs = this.#slots
      .filter((slot) => !slot.running)
      .flatMap((slot) => {
        const held = this.#reusePrefixes ? slot.sequence.contextTokens : [];
        return head.map((job) => ({ slot, job, shared: sharedPrefixLength(held, job.request.prompt) }));
      });

    const admitted: Job[] = [];
    for (const { slot, job, shared } of sortBy(pairs, (pair) => -Math.floor(pair.shared / WORTH_REUSING))) {
      if (slot.running || !this.#queue.includes(job)) continue;
      const { prompt } = job.request;
      const donor = this.#donorFor(prompt, shared);
      // A long prefix that another job is about to evaluate can be copied a round from now.
      const willHaveDonor = (other: Job) =>
        sharedPrefixLength(other.request.prompt, prompt) >= (donor?.shared ?? shared) + WORTH_COPYING;
      if (this.#canCopy && admitted.some(willHaveDonor)) continue;

      this.#queue.splice(this.#queue.indexOf(job), 1);
      admitted.push(job);
      try {
        if (donor) await copyState(donor.sequence, slot.sequence);
        await slot.sequence.adaptStateToTokens(prompt.slice(0, donor?.shared ?? shared), false);
        slot.running = { job, steps: decode(slot.sequence, slot.index, job.request) };
      } catch (error) {
        job.reject(error);
      }
    }
  }

  /** The sequence that holds most of the prompt, if that is much more than `alreadyHeld`. */
  #donorFor(prompt: readonly number[], alreadyHeld: number) {
    if (!this.#canCopy) return undefined;
    const offers = this.#slots.map(({ sequence }) => ({
      sequence,
      shared: sharedPrefixLength(sequence.contextTokens, prompt),
    }));
    return sortBy(offers, ({ shared }) => -shared).find(
      ({ shared }) => shared >= alreadyHeld + WORTH_COPYING,
    );
  }

  async #advance(slot: Slot): Promise<void> {
    if (!slot.running) return;
    const { job, steps } = slot.running;
    try {
      const { done, value } = await (this.#failIfStopped(job) ? steps.return(undefined) : steps.next());
      if (!done) return;
      if (value) job.resolve(value);
    } catch (error) {
      job.reject(error);
    }
    slot.running = undefined;
  }

  #failIfStopped({ request: { signal }, reject }: Job): boolean {
    if (signal?.aborted) reject(signal.reason);
    else if (this.#closed) reject(new Error("The model was disposed while a reply was unfinished."));
    else return false;
    return true;
  }
}

/** Gives an idle sequence a spare token for this round, and leaves it as it was. */
async function markTime({ sequence, index }: Slot): Promise<void> {
  const { nextTokenIndex: start, contextSize } = sequence;
  if (start + 2 >= contextSize) return;
  // A failure here is the whole batch's, and the busy sequences report it.
  await sequence
    .evaluateWithoutGeneratingNewTokens([0 as Token], { evaluationPriority: index as EvaluationPriority })
    .then(() => sequence.eraseContextTokenRanges([{ start, end: start + 1 }]))
    .catch(() => {});
}

/** node-llama-cpp can move a sequence's state only through a file, which goes in a private folder. */
async function copyState(from: LlamaContextSequence, to: LlamaContextSequence): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "hopsmith-"));
  try {
    await from.saveStateToFile(join(folder, "state"));
    await to.loadStateFromFile(join(folder, "state"), { acceptRisk: true });
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** Never the whole prompt: its last token must be evaluated to get the first of the reply. */
function sharedPrefixLength(held: readonly number[], prompt: readonly number[]): number {
  let length = 0;
  while (length < prompt.length - 1 && held[length] === prompt[length]) length++;
  return length;
}
