import { scanCost, scanEstimate } from "../cost.js";
import { type FunctionDeclaration, method, type Pricing } from "../declarations.js";
import { BOOL, INT, type Type } from "../types.js";

/** The price of a function that parses its first argument. */
export const PARSING: Pricing = {
  cost: ([text]) => scanCost(text),
  estimate: ([text]) => ({ cost: scanEstimate(text) }),
};

/** The three methods by which Kubernetes orders values of a type. `compare` gives -1, 0 or 1. */
export function orderingMethods<T>(type: Type, compare: (a: T, b: T) => number): FunctionDeclaration[] {
  return [
    { name: "isLessThan", overloads: [method([type, type], BOOL, (a: T, b: T) => compare(a, b) < 0)] },
    { name: "isGreaterThan", overloads: [method([type, type], BOOL, (a: T, b: T) => compare(a, b) > 0)] },
    { name: "compareTo", overloads: [method([type, type], INT, compare)] },
  ];
}
