import { groupBy } from "../../core/index.js";

/** The first of them, if several are as common. */
export function mostCommon<Item>(items: Iterable<Item>): Item | undefined {
  return [...groupBy(items, (item) => item).values()].sort((a, b) => b.length - a.length)[0]?.[0];
}
