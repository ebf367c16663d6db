import type { Typed, TypeNotes } from "./check/checker.js";
import {
  actualSize,
  type CallEstimate,
  eitherSize,
  exactSize,
  LIST_CREATION_COST,
  larger,
  MAP_CREATION_COST,
  type Operand,
  product,
  type Size,
  sum,
  UNKNOWN_SIZE,
} from "./cost.js";
import { SizePath } from "./size-path.js";
import { argument, type Call, type Loop, type Select } from "./syntax/ast.js";
import { ACCUMULATOR } from "./syntax/macros.js";
import { isOptionalType, type Type } from "./types.js";

export interface EstimateOptions {
  /** The size of the data that a path leads to: a variable, then fields, `@items`, `@keys` and `@values`. */
  sizeAt(path: readonly string[]): Size | undefined;
  /** Whether the sizes of a literal's entries, and of local variables, are followed. Older servers lose them. */
  readonly tracksEntries: boolean;
}

/** The server's worst case for one evaluation. Its blind spots are kept: they decide whether a CRD installs. */
export function estimateCost(root: Typed, options: EstimateOptions): bigint {
  return new Estimator(options).visit(root).cost;
}

/** The sizes of what a list or a map holds. */
interface Entries {
  readonly isList: boolean;
  readonly key: Size;
  readonly value: Size;
}

/** What is known of a value. */
interface Facts {
  readonly path?: SizePath | undefined;
  /** Takes precedence over the schema's. */
  size?: Size | undefined;
  /** Holds only if the schema has none. */
  readonly fallbackSize?: Size | undefined;
  readonly entries?: Entries | undefined;
}

interface Estimate extends Facts {
  readonly node: Typed;
  readonly cost: bigint;
}

const ONE = exactSize(1);
const SCALAR_KINDS = new Set(["bool", "int", "uint", "double", "duration", "timestamp"]);

function eitherEntries(a: Entries | undefined, b: Entries | undefined): Entries | undefined {
  return a && b && { isList: a.isList, key: eitherSize(a.key, b.key), value: eitherSize(a.value, b.value) };
}

function totalCost(parts: readonly Estimate[]): bigint {
  return sum(...parts.map((part) => part.cost));
}

class Estimator {
  private readonly locals: { name: string; facts: Facts }[] = [];

  constructor(private readonly options: EstimateOptions) {}

  visit(node: Typed): Estimate {
    switch (node.kind) {
      case "literal":
        return { node, cost: 0n, size: exactSize(actualSize(node.value)) };
      case "identifier": {
        const local = this.locals.findLast(({ name }) => name === node.name);
        return { node, cost: 1n, ...(local?.facts ?? { path: SizePath.EMPTY.append(node.name) }) };
      }
      case "select":
        return this.select(node);
      case "call":
        return this.call(node);
      case "list": {
        const items = node.items.map((item) => this.visit(item.value));
        const cost = sum(totalCost(items), BigInt(LIST_CREATION_COST));
        return { node, cost, size: exactSize(items.length), entries: this.entriesOf(undefined, items) };
      }
      case "map": {
        const keys = node.entries.map((entry) => this.visit(entry.key));
        const values = node.entries.map((entry) => this.visit(entry.value));
        const cost = sum(totalCost(keys), totalCost(values), BigInt(MAP_CREATION_COST));
        return { node, cost, size: exactSize(keys.length), entries: this.entriesOf(keys, values) };
      }
      case "loop":
        return this.loop(node);
      default:
        return { node, cost: 0n };
    }
  }

  private entriesOf(keys: Estimate[] | undefined, values: Estimate[]): Entries | undefined {
    if (!this.options.tracksEntries) return undefined;
    const range = (parts: Estimate[]) =>
      parts.length ? parts.map((part) => this.sizeOf(part) ?? UNKNOWN_SIZE).reduce(eitherSize) : exactSize(0);
    return { isList: !keys, key: keys ? range(keys) : ONE, value: range(values) };
  }

  private sizeOf(estimate: Estimate): Size | undefined {
    if (estimate.size) return estimate.size;
    const declared = estimate.path && this.options.sizeAt(estimate.path.steps());
    if (this.options.tracksEntries) estimate.size = declared;
    return declared ?? (this.isScalar(estimate.node.type) ? ONE : estimate.fallbackSize);
  }

  private isScalar(type: Type): boolean {
    if (isOptionalType(type)) return this.options.tracksEntries && this.isScalar(type.parameter(0));
    return SCALAR_KINDS.has(type.kind);
  }

  private operand(estimate: Estimate): Operand {
    const { node, path } = estimate;
    const computedSize = this.options.tracksEntries ? this.sizeOf(estimate) : estimate.size;
    const sizeOf = () => this.sizeOf(estimate) ?? UNKNOWN_SIZE;
    return {
      type: node.type,
      computedSize,
      literal: node.kind === "literal" ? node.value : undefined,
      get size() {
        return sizeOf();
      },
      item: () => {
        const [type] = node.type.parameters;
        const size = (path && this.options.sizeAt([...path.steps(), "@items"])) ?? UNKNOWN_SIZE;
        return type && { type, size, computedSize: undefined, literal: undefined, item: () => undefined };
      },
    };
  }

  private select(node: Select<TypeNotes>): Estimate {
    const { cost, path = SizePath.EMPTY } = this.visit(node.operand);
    if (node.mode !== "plain") return { node, cost: node.mode === "optional" ? sum(cost, 1n) : cost };
    const { kind } = node.operand.type;
    return { node, cost: kind === "map" || kind === "object" ? sum(cost, 1n) : cost, path: path.append(node.field) };
  }

  private call(node: Call<TypeNotes>): Estimate {
    const { args, operands } = this.arguments(node);
    const first = argument(args, 0);
    const cost = totalCost(args);
    if (node.name === "_&&_" || node.name === "_||_") return { node, cost };
    if (node.name === "_?_:_") return this.conditional(node, args);
    if (node.name === "dyn" && this.options.tracksEntries) {
      return { node, cost: sum(cost, 1n), size: this.sizeOf(first), entries: first.entries };
    }
    const call = worstOverload(node, operands);
    const estimate = { node, cost: sum(cost, call.cost), size: call.resultSize };
    if (node.name === "_[_]") return { ...estimate, ...indexed(node, first) };
    return node.name === "_+_" ? { ...estimate, entries: eitherEntries(first.entries, args[1]?.entries) } : estimate;
  }

  /** A receiver comes last, as on the server: the order shows through `SizePath`. */
  private arguments(node: Call<TypeNotes>): { args: Estimate[]; operands: Operand[] } {
    const args: Estimate[] = [];
    const operands: Operand[] = [];
    for (let count = 0; count < node.args.length; count++) {
      const index = node.method ? (count + 1) % node.args.length : count;
      const arg = this.visit(argument(node.args, index));
      args[index] = arg;
      operands[index] = this.operand(arg);
    }
    return { args, operands };
  }

  private conditional(node: Typed, args: Estimate[]): Estimate {
    const [condition, yes, no] = args as [Estimate, Estimate, Estimate];
    return {
      node,
      cost: sum(condition.cost, larger(yes.cost, no.cost)),
      size: eitherSize(this.sizeOf(yes) ?? UNKNOWN_SIZE, this.sizeOf(no) ?? UNKNOWN_SIZE),
      entries: eitherEntries(yes.entries, no.entries),
    };
  }

  private loop(node: Loop<TypeNotes>): Estimate {
    const { tracksEntries } = this.options;
    const range = this.visit(node.range);
    const initial = this.visit(node.initial);
    const outer = this.locals.length;
    if (tracksEntries) {
      const facts = { path: initial.path, fallbackSize: this.sizeOf(initial), entries: initial.entries };
      this.locals.push({ name: node.accumulator, facts });
    } else if (node.accumulator === ACCUMULATOR) this.locals.push({ name: ACCUMULATOR, facts: {} });
    const withAccumulator = this.locals.length;
    this.declareVariables(node.variables, range);
    const condition = this.visit(node.condition);
    const step = this.visit(node.step);
    this.locals.length = withAccumulator;
    const result = this.visit(node.result);
    this.locals.length = outer;
    const count = this.sizeOf(range) ?? UNKNOWN_SIZE;
    const cost = sum(range.cost, initial.cost, result.cost, product(count.max, sum(condition.cost, step.cost)));
    if (!tracksEntries) return { node, cost, size: count };
    if (node.accumulator !== ACCUMULATOR) return { node, cost, size: this.sizeOf(result), entries: result.entries };
    return node.initial.kind === "literal"
      ? { node, cost, size: ONE }
      : { node, cost, size: count, entries: step.entries };
  }

  private declareVariables([first = "", second]: readonly string[], range: Estimate): void {
    const { entries, path = SizePath.EMPTY } = range;
    const { kind } = range.node.type;
    const isList = entries?.isList ?? kind === "list";
    const declare = (name: string, step: string, fallbackSize: Size | undefined) =>
      this.locals.push({ name, facts: { path: path.append(step), fallbackSize } });
    if (!this.options.tracksEntries) {
      // Here every mention of the variable has a path of its own, and a second variable has none.
      const facts = {
        get path() {
          return isList || kind === "map" ? path.append(isList ? "@items" : "@keys") : undefined;
        },
      };
      this.locals.push({ name: first, facts });
    } else if (second === undefined)
      declare(first, isList ? "@items" : "@keys", isList ? entries?.value : entries?.key);
    else {
      declare(first, isList ? "@indices" : "@keys", entries?.key);
      declare(second, isList ? "@items" : "@values", entries?.value);
    }
  }
}

function worstOverload({ callee }: Call<TypeNotes>, operands: Operand[]): CallEstimate {
  let cost = 0n;
  let resultSize: Size | undefined;
  for (const overload of callee?.overloads ?? []) {
    const pricing = overload.estimate ? overload : callee?.declaration;
    const estimate = pricing?.estimate?.(operands as [Operand, Operand]) ?? { cost: 1n };
    cost = larger(cost, estimate.cost);
    if (estimate.resultSize) resultSize = eitherSize(estimate.resultSize, resultSize ?? estimate.resultSize);
  }
  return { cost, resultSize };
}

function indexed({ callee }: Call<TypeNotes>, { path = SizePath.EMPTY, entries }: Estimate): Facts {
  const kind = callee?.overloads.findLast(({ parameters }) => parameters[0]?.kind !== "opaque")?.parameters[0]?.kind;
  return kind ? { path: path.append(kind === "list" ? "@items" : "@values"), size: entries?.value } : {};
}
