import { sortBy, sumBy, unique } from "../collections.js";
import type { Passage } from "../documents/types.js";
import { type Rival, Rivals } from "../graph/rivals.js";
import type { Chain } from "../graph/types.js";
import { chainId, sampleCandidates, stillValid } from "./candidates.js";
import { ChainChooser } from "./choice.js";
import type { Request } from "./options.js";
import { nextWave, passagesBearingOn, startingPassages } from "./reading-plan.js";
import type { Run } from "./run.js";

export interface Offer {
  chain: Chain;
  /** Set if each hidden entity has rivals in the graph. */
  rivals: Rival[][] | undefined;
}

/** A chain that needs more passages read than this, to be sure of it, is passed over. */
const MOST_PASSAGES_FOR_A_CHAIN = 6;

/** Reading stops at this many passages for each hop of each question asked, however few chains there are. */
const PASSAGES_PER_HOP = 20;

/** Hands out chains for one request, and has the documents read only as far as that takes. */
export class ChainSupply {
  readonly #starts: Passage[];
  readonly #chooser: ChainChooser;
  readonly #seen = new Set<string>();
  readonly #deadEnds = new Set<string>();
  readonly #refuted = new Set<string>();

  constructor(
    private readonly run: Run,
    private readonly request: Request,
  ) {
    this.#starts = startingPassages(run.graph.corpus, request);
    this.#chooser = new ChainChooser(run.graph, request.seed);
  }

  /** Up to `wanted` new chains for each hop count. None means that there are no more. */
  async take(wanted: Map<number, number>): Promise<Offer[]> {
    if (this.#starts.length === 0) return [];
    for (;;) {
      const chains = this.run.graph.readPassages.size > 0 ? await this.#choose(wanted) : [];
      if (chains.length === 0 && !(await this.#readMore())) return [];
      const offers = await this.#confirm(chains);
      if (offers.length > 0) return offers;
    }
  }

  /** Says that a chain gave no question. If a step could not be worded, no other chain is sent that way; if it was refuted, none uses it. */
  giveUp(chain: Chain, failedStep?: number, isRefuted = false): void {
    const clue = chain.clues[failedStep ?? -1];
    if (clue && isRefuted) this.#refuted.add(clue.fact + clue.parent);
    this.#chooser.countUse(chain, -1);
    if (failedStep !== undefined)
      this.#deadEnds.add(chainId({ ...chain, clues: chain.clues.slice(0, failedStep + 1) }));
  }

  async #readMore(): Promise<boolean> {
    const { graph, read } = this.run;
    const { hops, count } = this.request;
    const wave = nextWave(graph, this.#starts);
    if (wave.length === 0 || graph.readPassages.size > PASSAGES_PER_HOP * count * sumBy(hops, Number))
      return false;
    await read(wave);
    return true;
  }

  async #choose(wanted: Map<number, number>): Promise<Chain[]> {
    const rivals = await Rivals.open(this.run.store);
    const { guessProof } = this.request;
    const isFresh = (chain: Chain) =>
      !this.#seen.has(chainId(chain)) &&
      !chain.clues.some(({ fact, parent }) => this.#refuted.has(fact + parent)) &&
      !chain.clues.some((_, index) =>
        this.#deadEnds.has(chainId({ ...chain, clues: chain.clues.slice(0, index + 1) })),
      ) &&
      (!guessProof || rivals.mayBeGuessProof(chain));
    const candidates = await sampleCandidates(
      this.run,
      { ...this.request, hops: [...wanted.keys()] },
      isFresh,
    );

    const chosen: Chain[] = [];
    // Deep chains are the scarcest, so they choose first.
    for (const [hops, count] of [...wanted].reverse()) {
      const enough = chosen.length + count;
      const ofLength = candidates.filter(({ clues }) => clues.length === hops);
      for (const chain of this.#chooser.inOrder(ofLength, (chain) => rivals.mayBeGuessProof(chain))) {
        if (unique(passagesBearingOn(chain, this.run.graph)).length > MOST_PASSAGES_FOR_A_CHAIN) continue;
        if (guessProof && !(await rivals.isGuessProof(chain))) continue;
        this.#seen.add(chainId(chain));
        this.#chooser.countUse(chain, 1);
        if (chosen.push(chain) === enough) break;
      }
    }
    return sortBy(chosen, ({ clues }) => clues.length);
  }

  /** Reads what bears on the chains, and keeps those that survive it. */
  async #confirm(chains: Chain[]): Promise<Offer[]> {
    if (chains.length === 0) return [];
    const { graph, store, read } = this.run;
    const unread = chains.flatMap((chain) => passagesBearingOn(chain, graph));
    await read(unread);
    const valid = unread.length > 0 ? await stillValid(chains, store) : chains;
    const rivals = await Rivals.open(store);
    const offers: Offer[] = [];
    for (const chain of chains) {
      if (valid.includes(chain))
        offers.push({ chain, rivals: graph.isChecked ? await rivals.of(chain) : undefined });
      else this.giveUp(chain);
    }
    return offers;
  }
}
