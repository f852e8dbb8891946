import { appendTo, sortBy } from "../collections.js";
import { seededFraction } from "../hash.js";
import * as cypher from "./cypher.js";
import type { GraphStore } from "./store.js";
import type { Clue } from "./types.js";

/** Clues that together fit one entity only: a single one, or two that each fit several. */
export interface Description {
  clues: Clue[];
  /** The children that could be described in their turn. */
  hideable: string[];
}

/** A clue that fits more things than this narrows nothing down. */
export const MOST_FITS = 25;

interface ClueRow {
  child: string;
  hideable: boolean;
  key: string;
  fits: string[];
  facts: string[];
}

interface FittingClue extends ClueRow {
  clue: Clue;
}

/** For each parent, a seeded choice of at most `limit` single clues and `limit` intersections. */
export async function findDescriptions(
  store: GraphStore,
  parents: string[],
  { seed, limit, checked }: { seed: number; limit: number; checked: boolean },
): Promise<{ descriptions: Map<string, Description[]>; isComplete: boolean }> {
  const wanted = new Set(parents);
  const byParent = new Map<string, FittingClue[]>();
  const bounds = checked
    ? { mostFits: BigInt(MOST_FITS), leastListedFits: 2n }
    : { mostFits: 2n ** 31n, leastListedFits: 1n };
  for (const row of await store.query<ClueRow>(cypher.CLUES, { parents, ...bounds })) {
    for (const [index, parent] of row.fits.entries()) {
      const fact = row.facts[index] ?? cypher.NO_FACT;
      if (fact === cypher.NO_FACT || !wanted.has(parent)) continue;
      appendTo(byParent, parent, { ...row, clue: { fact, parent, child: row.child, key: row.key } });
    }
  }

  let isComplete = true;
  const capped = <T>(items: T[]) => {
    isComplete &&= items.length <= limit;
    return items.slice(0, limit);
  };
  const descriptions = new Map<string, Description[]>();
  for (const parent of parents) {
    const clues = sortBy(byParent.get(parent) ?? [], ({ clue }) => seededFraction(seed, clue.fact, parent));
    const singles = capped(clues.filter(({ fits }) => !checked || fits.length === 1)).map((clue) => [clue]);
    const shared = capped(clues.filter(({ fits }) => !checked || fits.length > 1));
    const pairs = capped(pairsOf(shared).filter((pair) => !checked || fitOneTogether(pair)));
    descriptions.set(parent, [...singles, ...pairs].map(toDescription));
  }
  return { descriptions, isComplete };
}

function pairsOf<T>(items: T[]): [T, T][] {
  return items.flatMap((first, index) => items.slice(index + 1).map((second): [T, T] => [first, second]));
}

function fitOneTogether([first, second]: [FittingClue, FittingClue]): boolean {
  return second.fits.filter((fit) => first.fits.includes(fit)).length === 1;
}

function toDescription(parts: FittingClue[]): Description {
  return {
    clues: parts.map(({ clue }) => clue),
    hideable: parts.filter(({ hideable }) => hideable).map(({ child }) => child),
  };
}
