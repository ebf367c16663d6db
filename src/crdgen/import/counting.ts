/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** The first of them, if several are as common. */
export function mostCommon<Item>(items: Iterable<Item>): Item | undefined {
  return [...groupBy(items, (item) => item).values()].sort((a, b) => b.length - a.length)[0]?.[0];
}
