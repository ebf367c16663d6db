import { utf8Length } from "../../formats/index.js";
import { product, STRING_TRAVERSAL_FACTOR, scanEstimate, sum } from "../cost.js";
import { type FunctionDeclaration, type Library, method, type Overload, type Pricing } from "../declarations.js";
import { compare, ownEquals } from "../equality.js";
import { dispatch } from "../run/dispatch.js";
import { BOOL, DOUBLE, DURATION, INT, listOf, type Type, UINT } from "../types.js";
import {
  asError,
  CelError,
  CelMap,
  Double,
  Duration,
  List,
  type Outcome,
  typeOf,
  Uint,
  type Value,
} from "../values.js";
import { addition } from "./arithmetic.js";
import { A, LIST_OF_A, ORDERED_TYPES } from "./common.js";

function traversalCost(value: Outcome): number {
  if (typeof value === "string") return Math.trunc(utf8Length(value) * STRING_TRAVERSAL_FACTOR);
  if (value instanceof Uint8Array) return Math.trunc(value.length * STRING_TRAVERSAL_FACTOR);
  let cost = 0;
  if (value instanceof List) for (const item of value.toArray()) cost += traversalCost(item);
  else if (!(value instanceof CelMap)) return 1;
  else for (const key of value.keys()) cost += traversalCost(key) + traversalCost(value.find(key) ?? null);
  return cost;
}

/** It goes by name, so it is also the price of `indexOf` on a string. */
const TRAVERSING: Pricing = {
  cost: ([target]) => traversalCost(target),
  estimate([target]) {
    const item = target.item();
    if (!item) return { cost: scanEstimate(target) };
    const isText = item.type.kind === "string" || item.type.kind === "bytes";
    return { cost: product(target.size.max, sum(1n, isText ? scanEstimate(item) : 0n)) };
  },
};

/** The error for the first item that has no order, if any. */
function unordered(items: readonly Outcome[]): CelError | undefined {
  const odd = items.find((item) => !ORDERED_TYPES.includes(typeOf(item)));
  return odd === undefined ? undefined : asError(odd);
}

/** Items that do not compare count as in order. */
function isOrder(a: Outcome, b: Outcome, sign: number): boolean {
  const order = compare(a, b);
  return typeof order === "number" && Math.sign(order) === sign;
}

function isSorted(list: List): Outcome {
  const items = list.toArray();
  return unordered(items) ?? items.every((item, index) => index === 0 || !isOrder(items[index - 1] ?? null, item, 1));
}

function extreme(name: string, replaceWhen: number): FunctionDeclaration {
  const run = (list: List): Outcome => {
    const items = list.toArray();
    if (items.length === 0) return new CelError(`${name} called on empty list`);
    return unordered(items) ?? items.reduce((best, item) => (isOrder(best, item, replaceWhen) ? item : best));
  };
  return { name, overloads: ORDERED_TYPES.map((type) => method([listOf(type)], type, run)), ...TRAVERSING };
}

function summing(type: Type, zero: Value): Overload {
  const add = (total: Outcome, item: Outcome): Outcome => {
    if (total instanceof CelError) return total;
    return item instanceof CelError ? item : dispatch(addition, addition.overloads, [total, item]);
  };
  return method([listOf(type)], type, (list: List) => list.toArray().reduce(add, zero));
}

function position(name: string, find: "findIndex" | "findLastIndex"): FunctionDeclaration {
  const run = (list: List, wanted: Value) => list.toArray()[find]((item) => ownEquals(item, wanted) === true);
  return { name, overloads: [method([LIST_OF_A, A], INT, run)], ...TRAVERSING };
}

export const listsLibrary: Library = {
  functions: [
    { name: "isSorted", overloads: ORDERED_TYPES.map((type) => method([listOf(type)], BOOL, isSorted)), ...TRAVERSING },
    {
      name: "sum",
      overloads: [
        summing(INT, 0),
        summing(UINT, new Uint(0n)),
        summing(DOUBLE, new Double(0)),
        summing(DURATION, new Duration(0n)),
      ],
      ...TRAVERSING,
    },
    extreme("min", 1),
    extreme("max", -1),
    position("indexOf", "findIndex"),
    position("lastIndexOf", "findLastIndex"),
  ],
};
