import type { Value } from "../values.js";
import { argument, type Call, type Expr, type Loop } from "./ast.js";
import type { Issue } from "./issues.js";

/** By name and number of arguments, a method with a leading dot: `has/1`, `.all/2`. */
export type Macros = Readonly<Record<string, (call: MacroCall) => Expr>>;

/** No source text can spell this name. */
export const ACCUMULATOR = "@result";

export function expandMacro(call: Call, macros: Macros, issues: Issue[]): Expr {
  const macro = macros[call.method ? `.${call.name}/${call.args.length - 1}` : `${call.name}/${call.args.length}`];
  return macro ? macro(new MacroCall(call, issues)) : call;
}

type Fold = Pick<Loop, "initial" | "step"> & Partial<Pick<Loop, "condition" | "result">>;

/** A macro's arguments, and builders of nodes that point at the macro in the source. */
class MacroCall {
  readonly offset: number;
  /** The receiver, or the only argument of `has`. */
  readonly target: Expr;
  readonly last: Expr;
  readonly accumulator: Expr;

  constructor(
    readonly source: Call,
    private readonly issues: Issue[],
  ) {
    this.offset = source.offset;
    this.target = argument(source.args, 0);
    this.last = argument(source.args, source.args.length - 1);
    this.accumulator = this.identifier(ACCUMULATOR);
  }

  reject(node: Expr, message: string): Expr {
    this.issues.push({ offset: node.offset, message });
    return node;
  }

  /** The names that the first `count` arguments give. */
  variables(count: number, complaint = "argument must be a simple name"): string[] {
    const names: string[] = [];
    for (const node of this.source.args.slice(1, count + 1)) {
      if (node.kind !== "identifier") this.reject(node, complaint);
      else if (names.includes(node.name)) this.reject(node, `duplicate variable name: ${node.name}`);
      else if (node.name === "__result__") this.reject(node, "iteration variable overwrites accumulator variable");
      else {
        names.push(node.name);
        continue;
      }
      break;
    }
    return names;
  }

  literal(value: Value): Expr {
    return { kind: "literal", offset: this.offset, value };
  }

  identifier(name: string): Expr {
    return { kind: "identifier", offset: this.offset, name };
  }

  list(...values: Expr[]): Expr {
    return { kind: "list", offset: this.offset, items: values.map((value) => ({ value, optional: false })) };
  }

  call(name: string, ...args: Expr[]): Expr {
    return { kind: "call", offset: this.offset, name, method: false, args };
  }

  method(name: string, ...args: Expr[]): Expr {
    return { kind: "call", offset: this.offset, name, method: true, args };
  }

  loop(variables: string[], fold: Fold, range = this.target): Loop {
    const { initial, step, condition = this.literal(true), result = this.accumulator } = fold;
    const { offset } = this;
    return { kind: "loop", offset, range, variables, accumulator: ACCUMULATOR, initial, condition, step, result };
  }

  /** `result` with `name` standing for `value`: a loop over nothing, whose accumulator is the variable. */
  bind(name: string, value: Expr, result: Expr): Expr {
    const fold = { initial: value, condition: this.literal(false), step: this.identifier(name), result };
    return { ...this.loop(["#unused"], fold, this.list()), accumulator: name };
  }

  /** Takes `step` only for what passes the filter, if there is one between the variables and the last argument. */
  filtered(variableCount: number, step: Expr): Expr {
    const { args } = this.source;
    if (args.length < variableCount + 3) return step;
    return this.call("_?_:_", argument(args, variableCount + 1), step, this.accumulator);
  }
}

function has(macro: MacroCall): Expr {
  const { target, offset } = macro;
  if (target.kind === "select" && target.mode !== "optional") return { ...target, offset, mode: "presence" };
  return macro.reject(target, "invalid argument to has() macro");
}

const all = (count: number) => (macro: MacroCall) =>
  macro.loop(macro.variables(count), {
    initial: macro.literal(true),
    condition: macro.call("@not_strictly_false", macro.accumulator),
    step: macro.call("_&&_", macro.accumulator, macro.last),
  });

const exists = (count: number) => (macro: MacroCall) =>
  macro.loop(macro.variables(count), {
    initial: macro.literal(false),
    condition: macro.call("@not_strictly_false", macro.call("!_", macro.accumulator)),
    step: macro.call("_||_", macro.accumulator, macro.last),
  });

const existsOne = (count: number) => (macro: MacroCall) =>
  macro.loop(macro.variables(count), {
    initial: macro.literal(0),
    step: macro.call("_?_:_", macro.last, macro.call("_+_", macro.accumulator, macro.literal(1)), macro.accumulator),
    result: macro.call("_==_", macro.accumulator, macro.literal(1)),
  });

function collect(macro: MacroCall, variables: string[], range = macro.target): Expr {
  const step = macro.filtered(variables.length, macro.call("_+_", macro.accumulator, macro.list(macro.last)));
  return macro.loop(variables, { initial: macro.list(), step }, range);
}

const NOT_AN_IDENTIFIER = "argument is not an identifier";

const map = (macro: MacroCall) => collect(macro, macro.variables(1, NOT_AN_IDENTIFIER));

function filter(macro: MacroCall): Expr {
  const append = macro.call("_+_", macro.accumulator, macro.list(argument(macro.source.args, 1)));
  return macro.loop(macro.variables(1, NOT_AN_IDENTIFIER), {
    initial: macro.list(),
    step: macro.call("_?_:_", macro.last, append, macro.accumulator),
  });
}

const mapOptional = (wrap: boolean) => (macro: MacroCall) => {
  const [name = ""] = macro.variables(1, `${macro.source.name}() variable name must be a simple identifier`);
  const mapped = macro.bind(name, macro.method("value", macro.target), macro.last);
  const present = wrap ? macro.call("optional.of", mapped) : mapped;
  return macro.call("_?_:_", macro.method("hasValue", macro.target), present, macro.call("optional.none"));
};

const transformList = (macro: MacroCall) => collect(macro, macro.variables(2));

const transformMap = (keepKey: boolean) => (macro: MacroCall) => {
  const variables = macro.variables(2);
  const key = keepKey ? [macro.identifier(variables[0] ?? "")] : [];
  return macro.loop(variables, {
    initial: { kind: "map", offset: macro.offset, entries: [] },
    step: macro.filtered(2, macro.call("cel.@mapInsert", macro.accumulator, ...key, macro.last)),
  });
};

function sortBy(macro: MacroCall): Expr {
  const { target } = macro;
  if (target.kind === "literal" || target.kind === "map" || target.kind === "message") {
    const allowed = "a list, identifier, comprehension, call or select expression";
    return macro.reject(target, `sortBy can only be applied to ${allowed}`);
  }
  const name = "@__sortBy_input__";
  const input = macro.identifier(name);
  const keys = collect(macro, macro.variables(1, NOT_AN_IDENTIFIER), input);
  return macro.bind(name, target, macro.method("@sortByAssociatedKeys", input, keys));
}

export const STANDARD_MACROS: Macros = {
  "has/1": has,
  ".all/2": all(1),
  ".exists/2": exists(1),
  ".exists_one/2": existsOne(1),
  ".map/2": map,
  ".map/3": map,
  ".filter/2": filter,
  ".optMap/2": mapOptional(true),
  ".optFlatMap/2": mapOptional(false),
};

export const TWO_VARIABLE_MACROS: Macros = {
  ".all/3": all(2),
  ".exists/3": exists(2),
  ".exists_one/3": existsOne(2),
  ".existsOne/3": existsOne(2),
  ".transformList/3": transformList,
  ".transformList/4": transformList,
  ".transformMap/3": transformMap(true),
  ".transformMap/4": transformMap(true),
  ".transformMapEntry/3": transformMap(false),
  ".transformMapEntry/4": transformMap(false),
};

export const SORT_MACROS: Macros = { ".sortBy/2": sortBy };
