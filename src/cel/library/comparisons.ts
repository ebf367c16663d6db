import { comparisonCost, type Operand, STRING_TRAVERSAL_FACTOR, scale, scanEstimate } from "../cost.js";
import { type FunctionDeclaration, func, type Library, type Pricing } from "../declarations.js";
import { compare } from "../equality.js";
import type { Features } from "../features.js";
import { BOOL, BYTES, DOUBLE, INT, STRING, UINT } from "../types.js";
import { OpaqueValue, Optional, type Outcome, type Value } from "../values.js";
import { A, builtIn, ORDERED_TYPES, planned } from "./common.js";

const COMPARING: Required<Pricing> = {
  cost: ([a, b]) => comparisonCost(a, b),
  estimate: ([a, b]) => ({ cost: scanEstimate(a.size.max < b.size.max ? a : b) }),
};

/** Kubernetes has its own estimates for `==`, though not `!=`, on its own types. */
const EQUALITY_ESTIMATES: Record<string, (right: Operand) => bigint> = {
  "net.IP": () => 1n,
  "net.CIDR": () => 1n,
  "kubernetes.Quantity": () => 1n,
  "kubernetes.Semver": () => 1n,
  "kubernetes.NamedFormat": () => 7n,
  "kubernetes.URL": (right) => scale(right.computedSize?.max ?? 1n, STRING_TRAVERSAL_FACTOR),
};

const estimateEquality: Pricing["estimate"] = (args) => {
  const [left, right] = args;
  const own = left.type.name === right.type.name ? EQUALITY_ESTIMATES[left.type.name] : undefined;
  return own ? { cost: own(right) } : COMPARING.estimate(args);
};

const NUMBER_TYPES = [INT, UINT, DOUBLE];

function ordering(name: string, holds: (order: number) => boolean): FunctionDeclaration {
  const run = (a: Value, b: Value) => {
    const order = typeof a === "number" && typeof b === "number" ? a - b : compare(a, b);
    return typeof order === "number" ? holds(order) : order;
  };
  const overloads = ORDERED_TYPES.flatMap((left) => {
    if (NUMBER_TYPES.includes(left)) return NUMBER_TYPES.map((right) => func([left, right], BOOL, run));
    return [func([left, left], BOOL, run, left === STRING || left === BYTES ? COMPARING : undefined)];
  });
  return builtIn(name, overloads);
}

function contents(value: Outcome): Outcome {
  return value instanceof Optional && value.value !== undefined ? contents(value.value) : value;
}

export function comparisonsLibrary({ celOptionalSizes }: Features): Library {
  const cost: Pricing["cost"] = celOptionalSizes
    ? ([a, b]) => comparisonCost(contents(a), contents(b))
    : COMPARING.cost;
  const overloads = [func([A, A], BOOL, planned)];
  return {
    functions: [
      {
        name: "_==_",
        overloads,
        cost: (args, result) => (args[0] instanceof OpaqueValue ? 1 : cost(args, result)),
        estimate: estimateEquality,
      },
      { name: "_!=_", overloads, cost, estimate: COMPARING.estimate },
      ordering("_<_", (order) => order < 0),
      ordering("_<=_", (order) => order <= 0),
      ordering("_>_", (order) => order > 0),
      ordering("_>=_", (order) => order >= 0),
    ],
  };
}
