import type { FunctionDeclaration, Overload } from "../declarations.js";
import type { Type } from "../types.js";
import { CelError, CelMap, isInt, List, type Outcome, typeOf, type Value } from "../values.js";

export type Implementation = (...args: Value[]) => Outcome;

/** Whether a value may be passed as a `type`. Like the server, it judges a list or a map by its first entry. */
export function fitsType(value: Outcome, type: Type): boolean {
  switch (type.kind) {
    case "dyn":
    case "parameter":
      return true;
    case "string":
      return typeof value === "string";
    case "int":
      return isInt(value);
    case "list":
      return value instanceof List && (value.size === 0 || isOpen(type) || fitsType(value.get(0), type.parameter(0)));
    case "map":
      return value instanceof CelMap;
    default:
      return typeOf(value).name === type.name;
  }
}

function isOpen(list: Type): boolean {
  return list.parameter(0).kind === "parameter";
}

function accepts({ parameters }: Overload, args: readonly Value[]): boolean {
  return parameters.length === args.length && parameters.every((type, index) => fitsType(args[index] as Value, type));
}

/** Calls the first of `overloads` that the arguments fit. */
export function dispatch(declaration: FunctionDeclaration, overloads: readonly Overload[], args: Value[]): Outcome {
  const overload = overloads.find((candidate) => accepts(candidate, args));
  if (overload) return (overload.run as Implementation)(...args);
  if (declaration.mismatch) return declaration.mismatch(args as [Value]);
  return new CelError(`no such overload: ${declaration.name}(${args.map((arg) => typeOf(arg).name).join(", ")})`);
}
