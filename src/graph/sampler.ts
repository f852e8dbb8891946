import { present, sortBy, takingTurns, unique } from "../collections.js";
import * as cypher from "./cypher.js";
import { type Description, findDescriptions } from "./descriptions.js";
import { drawFor, type GraphStore } from "./store.js";
import type { Chain, Clue } from "./types.js";

export interface SamplerSettings {
  seed: number;
  /** Descriptions kept for one entity. This is what bounds the work round a hub. */
  branching: number;
  /** Chains kept of each length, from one batch of answers. */
  beam: number;
  /** False admits clues that fit several things, and chains with shortcuts. Default: true. */
  checked?: boolean;
  /** Whether a clue may join those that a chain has, for limits beyond the graph's own rules. */
  allows?: (clue: Clue, others: Clue[]) => boolean;
}

/** A chain being grown. `open` are the entities that it names and could describe instead. */
interface Growing extends Chain {
  open: string[];
}

/**
 * Grows chains outwards from their answers, one description at a time. Cypher finds the descriptions and
 * the links that would be shortcuts; each answer is asked for once, so the graph must not change meanwhile.
 */
export class ChainSampler {
  /** False once a bound has left some chain out. */
  isComplete = true;
  readonly #descriptions = new Map<string, Description[]>();
  readonly #linked = new Map<string, Set<string>>();

  constructor(
    private readonly store: GraphStore,
    private readonly settings: SamplerSettings,
  ) {}

  /** Every entity that can be asked for, in the seed's order. */
  async answers(): Promise<string[]> {
    const rows = await this.store.query<{ id: string }>(cypher.ANSWERS, {
      seed: drawFor(this.settings.seed),
    });
    return rows.map(({ id }) => id);
  }

  /** The chains of 1 to `mostHops` hops that end in these answers. */
  async chainsTo(answers: string[], mostHops: number): Promise<Chain[]> {
    const chains: Chain[] = [];
    let frontier: Growing[] = answers.map((answer) => ({ answer, clues: [], open: [answer] }));
    let ahead: Growing[] = [];
    for (let hops = 1; hops <= mostHops; hops++) {
      // An intersection adds two hops at once, so some of what is grown waits a turn.
      const grown = [...ahead, ...(await this.#grow(frontier))];
      ahead = grown.filter(({ clues }) => clues.length > hops);
      frontier = await this.#withoutShortcuts(grown.filter(({ clues }) => clues.length === hops));
      for (const { answer, clues } of frontier) chains.push({ answer, clues: inPreorder(answer, clues) });
    }
    return chains;
  }

  /** Describing an open entity closes those before it, so that each tree is reached in one way only. */
  async #grow(chains: Growing[]): Promise<Growing[]> {
    const { seed, branching, checked = true, allows = () => true } = this.settings;
    const parents = unique(chains.flatMap(({ open }) => open)).filter((id) => !this.#descriptions.has(id));
    if (parents.length > 0) {
      const found = await findDescriptions(this.store, parents, { seed, limit: branching, checked });
      for (const [parent, descriptions] of found.descriptions) this.#descriptions.set(parent, descriptions);
      this.isComplete &&= found.isComplete;
    }
    return chains.flatMap(({ answer, clues, open }) =>
      open.flatMap((parent, index) =>
        present(this.#descriptions.get(parent), "a description")
          .map((added) => ({
            answer,
            clues: [...clues, ...added.clues],
            open: [...open.slice(index + 1), ...added.hideable],
          }))
          .filter((grown) =>
            grown.clues.every(
              (clue, at) => at < clues.length || (isNew(grown, at) && allows(clue, grown.clues.slice(0, at))),
            ),
          ),
      ),
    );
  }

  async #withoutShortcuts(grown: Growing[]): Promise<Growing[]> {
    const { beam, checked = true } = this.settings;
    if (!checked) return this.#evenShare(grown, beam);
    const chains = this.#evenShare(grown, beam * 4);
    const children = chains.flatMap(({ clues }) => (clues.length > 1 ? clues.map((clue) => clue.child) : []));
    const entities = unique(children).filter((id) => !this.#linked.has(id));
    if (entities.length > 0) {
      const rows = await this.store.query<{ entity: string; linked: string[] }>(cypher.LINKED, { entities });
      for (const { entity, linked } of rows) this.#linked.set(entity, new Set(linked));
    }
    const isDirect = ({ answer, clues }: Growing) =>
      clues.every(({ parent, child }, index) =>
        [answer, ...clues.slice(0, index).map((earlier) => earlier.child)].every(
          (other) => other === parent || !this.#linked.get(child)?.has(other),
        ),
      );
    return this.#evenShare(chains.filter(isDirect), beam);
  }

  #evenShare(chains: Growing[], limit: number): Growing[] {
    if (chains.length <= limit) return chains;
    this.isComplete = false;
    return takingTurns(chains, ({ answer }) => answer).slice(0, limit);
  }
}

function isNew({ answer, clues }: Chain, index: number): boolean {
  const child = clues[index]?.child;
  return child !== answer && clues.findIndex((clue) => clue.child === child) === index;
}

/** Of an intersection's two clues the simpler goes first, so that the question has one answer the sooner. */
function inPreorder(parent: string, clues: Clue[]): Clue[] {
  const branches = clues
    .filter((clue) => clue.parent === parent)
    .map((clue) => [clue, ...inPreorder(clue.child, clues)]);
  return sortBy(branches, (branch) => branch.length).flat();
}
