import { remember } from "../collections.js";
import * as cypher from "./cypher.js";
import type { CypherValue } from "./database.js";
import type { GraphStore } from "./store.js";
import type { Chain, Clue } from "./types.js";

/** Another answer that a question would have, if `hidden` took the place of the entity that it `standsFor`. */
export interface Rival {
  answer: string;
  /** Empty if it is more than one step from the answer. */
  hidden: string;
  standsFor: string;
}

/** Tells whether a chain is guess-proof: each hidden entity has a rival that would lead to another answer. */
export class Rivals {
  readonly #found = new Map<string, Promise<Rival[]>>();

  private constructor(
    private readonly store: GraphStore,
    private readonly contestedKeys: ReadonlySet<string>,
  ) {}

  static async open(store: GraphStore): Promise<Rivals> {
    const rows = await store.query<{ key: string }>(cypher.CONTESTED_KEYS);
    return new Rivals(store, new Set(rows.map(({ key }) => key)));
  }

  /** A quick test that every guess-proof chain passes, and a few others. */
  mayBeGuessProof(chain: Chain): boolean {
    return cluesToHidden(chain).every(({ key }) => this.contestedKeys.has(key));
  }

  async isGuessProof(chain: Chain): Promise<boolean> {
    return (await this.of(chain)) !== undefined;
  }

  /** A few rivals for each hidden entity, or nothing if one of them has none. */
  async of(chain: Chain): Promise<Rival[][] | undefined> {
    if (!this.mayBeGuessProof(chain)) return undefined;
    const all: Rival[][] = [];
    for (const clue of cluesToHidden(chain)) {
      const rivals = await this.#rivalsFor(clue, chain);
      if (rivals.length === 0) return undefined;
      all.push(rivals);
    }
    return all;
  }

  #rivalsFor(toHidden: Clue, { answer, clues }: Chain): Promise<Rival[]> {
    const levels = [];
    const parameters: Record<string, CypherValue> = {};
    const own = [toHidden.child];
    for (let clue: Clue | undefined = toHidden; clue; ) {
      const { parent, key, child }: Clue = clue;
      const second = clues.find((other) => other.parent === parent && other.child !== child);
      parameters[`key${levels.length}`] = key;
      if (second) {
        parameters[`secondKey${levels.length}`] = second.key;
        parameters[`secondChild${levels.length}`] = second.child;
      }
      levels.push({ hasSecondClue: second !== undefined });
      own.push(parent);
      clue = parent === answer ? undefined : clues.find((other) => other.child === parent);
    }
    const query = cypher.rivalAnswer(levels);
    return remember(this.#found, JSON.stringify([own, parameters]), async () => {
      const rivals = await this.store.query<Omit<Rival, "standsFor">>(query, { ...parameters, own });
      return rivals.map((rival) => ({ ...rival, standsFor: toHidden.child }));
    });
  }
}

/** The clues whose child the question goes on to hide. */
function cluesToHidden({ clues }: Chain): Clue[] {
  return clues.filter(({ child }) => clues.some(({ parent }) => parent === child));
}
