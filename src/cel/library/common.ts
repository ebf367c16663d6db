import { scanCost, scanEstimate } from "../cost.js";
import { type FunctionDeclaration, method, type Pricing } from "../declarations.js";
import * as types from "../types.js";
import { CelError, NO_SUCH_OVERLOAD, type Outcome, typeOf } from "../values.js";

export const A = types.typeParameter("A");
export const B = types.typeParameter("B");
export const LIST_OF_A = types.listOf(A);
export const MAP_OF_A_B = types.mapOf(A, B);

export const ORDERED_TYPES = [
  types.INT,
  types.UINT,
  types.DOUBLE,
  types.BOOL,
  types.DURATION,
  types.TIMESTAMP,
  types.STRING,
  types.BYTES,
];

/** For overloads that only the checker reads, because the planner has code of its own for the call. */
export const planned = (): Outcome => NO_SUCH_OVERLOAD;

/** The price of a function that reads its first argument once. */
export const SCANNING: Required<Pricing> = {
  cost: ([text]) => scanCost(text),
  estimate: ([text]) => ({ cost: scanEstimate(text) }),
};

/** The same for one whose result is no longer than that argument. */
export const TRANSFORMING: Pricing = {
  ...SCANNING,
  estimate: ([text]) => ({ cost: scanEstimate(text), resultSize: text.size }),
};

/** These answer to any operator, if only to refuse it. */
const ALWAYS_ASKED = new Set<types.TypeKind>(["string", "duration", "timestamp"]);

/** A built-in function. Its error names it only when the first argument is of a type that knows nothing of it. */
export function builtIn(
  name: string,
  overloads: FunctionDeclaration["overloads"],
): FunctionDeclaration & Required<Pick<FunctionDeclaration, "mismatch">> {
  return {
    name,
    overloads,
    mismatch([first]) {
      const { kind } = typeOf(first);
      const isKnown = ALWAYS_ASKED.has(kind) || overloads.some(({ parameters }) => parameters[0]?.kind === kind);
      return isKnown ? NO_SUCH_OVERLOAD : new CelError(`no such overload: ${name}`);
    },
  };
}

/** The three methods by which Kubernetes orders values of a type. `compare` gives -1, 0 or 1. */
export function orderingMethods<T>(type: types.Type, compare: (a: T, b: T) => number): FunctionDeclaration[] {
  return [
    { name: "isLessThan", overloads: [method([type, type], types.BOOL, (a: T, b: T) => compare(a, b) < 0)] },
    { name: "isGreaterThan", overloads: [method([type, type], types.BOOL, (a: T, b: T) => compare(a, b) > 0)] },
    { name: "compareTo", overloads: [method([type, type], types.INT, compare)] },
  ];
}
