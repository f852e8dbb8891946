/** The items in ascending order of `key`, which is computed once an item. Ties keep their order. */
export function sortBy<T>(items: Iterable<T>, key: (item: T) => number): T[] {
  return Array.from(items, (item) => ({ item, key: key(item) }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}

export function sumBy<T>(items: readonly T[], value: (item: T) => number): number {
  return items.reduce((sum, item) => sum + value(item), 0);
}

export function appendTo<K, V>(groups: Map<K, V[]>, key: K, value: V): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

export function groupBy<T, K>(items: Iterable<T>, key: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) appendTo(groups, key(item), item);
  return groups;
}

export function chunksOf<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
}

/** The first of each group, then the second of each, and so on. */
export function takingTurns<T>(items: Iterable<T>, groupOf: (item: T) => unknown): T[] {
  const turns = [...groupBy(items, groupOf).values()].flatMap((group) =>
    group.map((item, turn) => ({ item, turn })),
  );
  return sortBy(turns, ({ turn }) => turn).map(({ item }) => item);
}

export function remember<K, V>(memory: Map<K, V>, key: K, compute: () => V): V {
  if (!memory.has(key)) memory.set(key, compute());
  return memory.get(key) as V;
}

export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

/** For look-ups that cannot miss unless hopsmith itself has a bug. */
export function present<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new Error(`Internal error: ${what} is missing.`);
  return value;
}
