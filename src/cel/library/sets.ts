import { actualSize, product, scale, sum } from "../cost.js";
import { type FunctionDeclaration, func, type Library } from "../declarations.js";
import { listContains } from "../equality.js";
import { BOOL } from "../types.js";
import type { CelError, List, Outcome } from "../values.js";
import { LIST_OF_A } from "./common.js";

/** A test of membership, in constant time where the list holds only strings and ints. */
function membership(list: List): (item: Outcome) => boolean | CelError {
  const items = list.toArray();
  const members = items.every((item) => typeof item !== "object") ? new Set(items) : undefined;
  return (item) => (members && typeof item !== "object" ? members.has(item) : listContains(list, item));
}

function containsAll(list: List, wanted: List): boolean | CelError {
  const contains = membership(list);
  for (const item of wanted.toArray()) {
    const found = contains(item);
    if (found !== true) return found;
  }
  return true;
}

function equivalent(a: List, b: List): Outcome {
  const forward = containsAll(a, b);
  return forward === true ? containsAll(b, a) : forward;
}

function intersects(a: List, b: List): boolean {
  const contains = membership(b);
  return a.toArray().some((item) => contains(item) === true);
}

function relation(name: string, run: (a: List, b: List) => Outcome, passes: number): FunctionDeclaration {
  return {
    name,
    overloads: [func([LIST_OF_A, LIST_OF_A], BOOL, run)],
    cost: ([a, b]) => 1 + actualSize(a) * actualSize(b) * passes,
    estimate: ([a, b]) => ({ cost: sum(1n, scale(product(a.size.max, b.size.max), passes)) }),
  };
}

export const setsLibrary: Library = {
  functions: [
    relation("sets.contains", containsAll, 1),
    relation("sets.equivalent", equivalent, 2),
    relation("sets.intersects", intersects, 1),
  ],
};
