import type { FunctionDeclaration } from "../declarations.js";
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
