import { present, remember, sortBy, sumBy } from "../collections.js";
import type { ContextGraph } from "../graph/context-graph.js";
import { isProvisional } from "../graph/fact-checks.js";
import type { Chain, EntityKind } from "../graph/types.js";
import { seededFraction } from "../hash.js";
import { chainId } from "./candidates.js";

// Costs are on the scale of the model's doubt: 1 makes a chain about a third as likely to be right.

const COST_BY_KIND: Record<"answer" | "hidden" | "named", Partial<Record<EntityKind, number>>> = {
  answer: { term: 0.8, phrase: 2 },
  hidden: { term: 1.2 },
  named: { term: 0.8, phrase: 1, date: 1.2, quantity: 1.5 },
};
const COST = { guessable: 1, intersection: 0.8, provisional: 1.5, offTopic: 1, shuffle: 1 };

const SALIENT_MENTIONS = 6;

/** Each earlier use of the same thing makes a chain this much less welcome. */
const REUSE_COST = { answer: 1.5, firstFact: 2, fact: 0.5, passage: 0.15, document: 0.1 };

/** Chooses the chains likeliest to make good questions, and unlike those chosen before. */
export class ChainChooser {
  readonly #uses = new Map<unknown, number>();
  readonly #saliences = new Map<string, number>();

  constructor(
    private readonly graph: ContextGraph,
    private readonly seed: number,
  ) {}

  /** Best first. Lazy, because each choice raises the cost of the chains that resemble it. */
  *inOrder(chains: Chain[], mayBeGuessProof: (chain: Chain) => boolean): Generator<Chain> {
    const queue = sortBy(
      chains.map((chain) => {
        const risk = this.graph.isChecked
          ? this.#risk(chain) + (mayBeGuessProof(chain) ? 0 : COST.guessable)
          : 0;
        const own = risk + COST.shuffle * seededFraction(this.seed, chainId(chain));
        return { chain, own, cost: own + this.#reuseCost(chain) };
      }),
      ({ cost }) => -cost,
    );
    // Costs only rise, so a chain whose cost is up to date and still the lowest is the best.
    for (let best = queue.pop(); best; best = queue.pop()) {
      const cost = best.own + this.#reuseCost(best.chain);
      if (cost <= best.cost) yield best.chain;
      else queue.splice(queue.findLastIndex((other) => other.cost >= cost) + 1, 0, { ...best, cost });
    }
  }

  /** Pass -1 to take a use back, when the chain gave no question. */
  countUse(chain: Chain, times: 1 | -1): void {
    for (const [thing] of this.#parts(chain)) this.#uses.set(thing, (this.#uses.get(thing) ?? 0) + times);
  }

  #risk({ answer, clues }: Chain): number {
    const parents = new Set(clues.map(({ parent }) => parent));
    const kindCost = (id: string, role: keyof typeof COST_BY_KIND) =>
      COST_BY_KIND[role][this.graph.entity(id).kind] ?? 0;
    return (
      kindCost(answer, "answer") +
      sumBy(
        clues,
        ({ fact, child }) =>
          this.graph.fact(fact).doubt +
          (isProvisional(this.graph.fact(fact)) ? COST.provisional : 0) +
          kindCost(child, parents.has(child) ? "hidden" : "named"),
      ) +
      COST.intersection * (clues.length - parents.size) +
      COST.offTopic *
        (1 - Math.max(...[answer, ...clues.map(({ child }) => child)].map((id) => this.#salience(id))))
    );
  }

  /** From 0 for a thing named once, to 1 for one that the documents keep coming back to. */
  #salience(id: string): number {
    return remember(this.#saliences, id, () => {
      const { length } = this.graph.corpus.sentencesWith(this.graph.entity(id).name);
      return Math.min(1, Math.log(Math.max(1, length)) / Math.log(SALIENT_MENTIONS));
    });
  }

  #reuseCost(chain: Chain): number {
    return sumBy(this.#parts(chain), ([thing, cost]) => cost * (this.#uses.get(thing) ?? 0));
  }

  #parts({ answer, clues }: Chain): [unknown, number][] {
    const first = this.graph.fact(present(clues[0], "a first clue").fact);
    return [
      [answer, REUSE_COST.answer],
      [first, REUSE_COST.firstFact],
      [first.sentence.passage, REUSE_COST.passage],
      [first.sentence.passage.document, REUSE_COST.document],
      ...clues.map(({ fact }): [string, number] => [fact, REUSE_COST.fact]),
    ];
  }
}
