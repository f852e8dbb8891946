import { remember } from "../collections.js";
import * as cypher from "./cypher.js";
import type { CypherValue } from "./database.js";
import type { GraphStore } from "./store.js";
import type { Chain, Clue } from "./types.js";

/** Tells whether a chain is guess-proof: each hidden entity has a rival that would lead to another answer. */
export class Rivals {
  readonly #found = new Map<string, Promise<boolean>>();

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
    if (!this.mayBeGuessProof(chain)) return false;
    for (const clue of cluesToHidden(chain)) if (!(await this.#hasRival(clue, chain))) return false;
    return true;
  }

  #hasRival(toHidden: Clue, { answer, clues }: Chain): Promise<boolean> {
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
      const rivals = await this.store.query(query, { ...parameters, own });
      return rivals.length > 0;
    });
  }
}

/** The clues whose child the question goes on to hide. */
function cluesToHidden({ clues }: Chain): Clue[] {
  return clues.filter(({ child }) => clues.some(({ parent }) => parent === child));
}
