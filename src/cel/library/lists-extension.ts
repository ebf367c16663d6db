import {
  actualSize,
  type CallEstimate,
  exactSize,
  LIST_CREATION_COST,
  MAX_COST,
  type Operand,
  product,
  type Size,
  scale,
  sum,
} from "../cost.js";
import { type FunctionDeclaration, func, type Library, method, type Overload, type Pricing } from "../declarations.js";
import { compare, ownEquals } from "../equality.js";
import { COST_LIMIT, COST_LIMIT_EXCEEDED } from "../run/frame.js";
import { argument } from "../syntax/ast.js";
import { SORT_MACROS } from "../syntax/macros.js";
import { BYTES, INT, LIST, listOf, STRING, type Type } from "../types.js";
import { CelError, type Int, isInt, List, type Outcome, typeOf } from "../values.js";
import { A, builtIn, LIST_OF_A, ORDERED_TYPES } from "./common.js";

const CALL_AND_LIST = 1 + LIST_CREATION_COST;

function buildingCost(size: number, factor = 1): number {
  return Math.trunc(size * factor) + CALL_AND_LIST;
}

function buildingEstimate(resultSize: Size, factor = 1): CallEstimate {
  return { cost: sum(scale(resultSize.max, factor), BigInt(CALL_AND_LIST)), resultSize };
}

const resultCost: Pricing["cost"] = (_, result) => buildingCost(actualSize(result));

function literalCount(operand: Operand | undefined, otherwise: bigint): bigint {
  if (!isInt(operand?.literal)) return otherwise;
  return operand.literal < 0 ? 0n : BigInt(operand.literal);
}

function pairFactor(type: Type): number {
  return type === STRING || type === BYTES ? 2.1 : 2;
}

/** The price of comparing every item of the argument at `index` with every other. */
function pairwise(index: number, itemType: Type): Pricing {
  return {
    cost(args) {
      const list = argument(args, index);
      const first = list instanceof List && list.size > 0 ? list.get(0) : null;
      return buildingCost(actualSize(list) ** 2, pairFactor(typeOf(first)));
    },
    estimate(args) {
      const { min, max } = argument(args, index).size;
      return buildingEstimate({ min: product(min, min), max: product(max, max) }, pairFactor(itemType));
    },
  };
}

function slice(list: List, start: Int, end: Int): Outcome {
  const refuse = (reason: string) => new CelError(`cannot slice(${start}, ${end}), ${reason}`);
  if (start < 0 || end < 0) return refuse("negative indexes not supported");
  if (start > end) return refuse("start index must be less than or equal to end index");
  if (end > list.size) return refuse(`list is length ${list.size}`);
  return new List(list.toArray().slice(Number(start), Number(end)));
}

function flatten(list: List, depth: Int = 1): List | CelError {
  if (depth < 0) return new CelError("level must be non-negative");
  const spread = (items: List, levels: number): Outcome[] =>
    items.toArray().flatMap((item) => (item instanceof List && levels > 0 ? spread(item, levels - 1) : [item]));
  return new List(spread(list, Number(depth)));
}

function range(count: Int): List {
  // The call would be priced out once it had built the list.
  if (count > COST_LIMIT) throw COST_LIMIT_EXCEEDED;
  return new List(Array.from({ length: Math.max(0, Number(count)) }, (_, index) => index));
}

function distinct(list: List): List {
  const items = list.toArray();
  if (items.every((item) => typeof item !== "object")) return new List([...new Set(items)]);
  const kept: Outcome[] = [];
  for (const item of items) if (!kept.some((seen) => ownEquals(item, seen) === true)) kept.push(item);
  return new List(kept);
}

function sortByKeys(list: List, keyList = list): Outcome {
  const keys = keyList.toArray();
  if (keys.length === 0) return list;
  const type = typeOf(argument(keys, 0));
  if (!ORDERED_TYPES.includes(type)) return new CelError("list elements must be comparable");
  if (keys.some((key) => typeOf(key) !== type)) return new CelError("list elements must have the same type");
  const order = [...keys.keys()].sort((a, b) => Number(compare(argument(keys, a), argument(keys, b))) || 0);
  return new List(order.map((index) => list.get(index)));
}

function sorting(name: string, overloadFor: (keyType: Type) => Overload): FunctionDeclaration {
  const declaration = builtIn(name, ORDERED_TYPES.map(overloadFor));
  return {
    ...declaration,
    mismatch(args) {
      const [list, keys = list] = args;
      return list instanceof List && keys instanceof List ? sortByKeys(list, keys) : declaration.mismatch(args);
    },
  };
}

export const listsExtensionLibrary: Library = {
  macros: SORT_MACROS,
  functions: [
    {
      name: "slice",
      overloads: [method([LIST_OF_A, INT, INT], LIST_OF_A, slice)],
      cost: resultCost,
      estimate([list, start, end]) {
        const count = literalCount(end, list.size.max) - literalCount(start, 0n);
        return buildingEstimate(exactSize(BigInt.asUintN(64, count)));
      },
    },
    {
      name: "flatten",
      overloads: [method([listOf(LIST_OF_A)], LIST_OF_A, flatten), method([LIST, INT], LIST, flatten)],
      mismatch([list, depth]) {
        if (list instanceof List && depth === undefined) return flatten(list);
        return new CelError(
          `no such overload: ${typeOf(list).name}.flatten(${depth === undefined ? "" : typeOf(depth).name})`,
        );
      },
      cost: ([list, depth]) => buildingCost(actualSize(list), isInt(depth) ? Number(depth) : 1),
      estimate: ([list, depth]) => buildingEstimate(list.size, depth ? Number(literalCount(depth, MAX_COST)) : 1),
    },
    {
      name: "lists.range",
      overloads: [func([INT], listOf(INT), range)],
      cost: resultCost,
      estimate: ([count]) => buildingEstimate(exactSize(literalCount(count, MAX_COST))),
    },
    {
      name: "reverse",
      overloads: [method([LIST_OF_A], LIST_OF_A, (list: List) => new List(list.toArray().reverse()))],
      cost: resultCost,
      estimate: ([list]) => buildingEstimate(list.size),
    },
    { name: "distinct", overloads: [method([LIST_OF_A], LIST_OF_A, distinct)], ...pairwise(0, A) },
    sorting("sort", (type) => method([listOf(type)], listOf(type), sortByKeys, pairwise(0, type))),
    sorting("@sortByAssociatedKeys", (type) =>
      method([LIST_OF_A, listOf(type)], LIST_OF_A, sortByKeys, pairwise(1, type)),
    ),
  ],
};
