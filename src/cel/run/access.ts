import type { Typed } from "../check/checker.js";
import { describeKey, hashKey, noSuchKey } from "../maps.js";
import { argument } from "../syntax/ast.js";
import { isOptionalType, Type } from "../types.js";
import {
  Abort,
  asError,
  CelError,
  CelMap,
  Double,
  goTypeName,
  isInt,
  List,
  OpaqueValue,
  Optional,
  type Outcome,
  typeOf,
  Uint,
  type Value,
} from "../values.js";
import type { Frame, Plan, Step } from "./frame.js";
import type { Planner } from "./planner.js";

/** One `.field` or `[key]` of a chain. */
interface Qualifier {
  readonly key: Step;
  readonly field?: string;
  readonly mode: "plain" | "optional" | "presence";
}

/** Variables, selections, indexing and `?:`. The server prices a chain of them as a whole. */
export function isAccess(node: Typed): boolean {
  if (node.kind === "call") return node.name === "_[_]" || node.name === "_[?_]" || node.name === "_?_:_";
  return node.kind === "select" || (node.kind === "identifier" && !node.named);
}

/** A chain costs 1 for each qualifier that it reaches, and `baseCost` unless it starts with `?:`. `has` takes that off. */
export function planAccess(planner: Planner, node: Typed, baseCost: number): Step {
  const { root, qualifiers } = unchain(planner, node);
  const isConditional = root.kind === "call" && root.name === "_?_:_";
  const cost = (isConditional ? 0 : baseCost) - (qualifiers.at(-1)?.mode === "presence" ? baseCost : 0);
  if (root.kind === "identifier" && !root.named && !mayBeOptional(root)) {
    const quick = planVariable(planner.slotOf(root.name), qualifiers, cost);
    if (quick) return quick;
  }
  const start = planRoot(planner, root);
  if (isConditional && qualifiers.length === 0) return start;
  return (frame) => {
    frame.cost += cost;
    return follow(frame, start(frame), qualifiers);
  };
}

function mayBeOptional(node: Typed): boolean {
  return node.type.kind === "dyn" || isOptionalType(node.type);
}

/** A chain that is a branch of `?:` or an index has no base cost. */
function planNested(planner: Planner, node: Typed): Plan {
  if (isAccess(node)) return { run: planAccess(planner, node, 0) };
  const plan = planner.plan(node);
  return mayBeOptional(node) ? { ...plan, run: (frame) => follow(frame, plan.run(frame), []) } : plan;
}

function unchain(planner: Planner, node: Typed): { root: Typed; qualifiers: Qualifier[] } {
  if (node.kind === "select") {
    const { field, mode } = node;
    const chain = unchain(planner, node.operand);
    chain.qualifiers.push({ key: () => field, field, mode });
    return chain;
  }
  if (node.kind !== "call" || (node.name !== "_[_]" && node.name !== "_[?_]")) return { root: node, qualifiers: [] };
  const chain = unchain(planner, argument(node.args, 0));
  const { run: key, constant } = planNested(planner, argument(node.args, 1));
  const fault = constant === undefined ? undefined : keyFault(constant);
  if (fault) throw new Abort(fault.message);
  chain.qualifiers.push({ key, mode: node.name === "_[_]" ? "plain" : "optional" });
  return chain;
}

function planRoot(planner: Planner, root: Typed): Step {
  if (!isAccess(root)) return planner.plan(root).run;
  if (root.kind === "call") return planConditional(planner, root.args);
  const slot = planner.slotOf(root.kind === "identifier" ? root.name : "");
  return (frame) => frame.slots[slot] as Outcome;
}

function planConditional(planner: Planner, args: readonly Typed[]): Step {
  const condition = planner.plan(argument(args, 0)).run;
  const whenTrue = planNested(planner, argument(args, 1)).run;
  const whenFalse = planNested(planner, argument(args, 2)).run;
  return (frame) => {
    const test = condition(frame);
    if (test === true) return whenTrue(frame);
    if (test === false) return whenFalse(frame);
    return asError(test);
  };
}

/** Most of what rules do is `x`, `x.a.b` and `has(x.a.b)`, so those go without the general machinery. */
function planVariable(slot: number, qualifiers: readonly Qualifier[], cost: number): Step | undefined {
  if (qualifiers.length === 0) {
    return (frame) => {
      frame.cost += cost;
      return frame.slots[slot] as Outcome;
    };
  }
  const fields = qualifiers.flatMap(({ field, mode }) => (field === undefined || mode === "optional" ? [] : [field]));
  if (fields.length < qualifiers.length) return undefined;
  const testsPresence = qualifiers.at(-1)?.mode === "presence";
  const fullCost = cost + fields.length;
  return (frame) => {
    let value = frame.slots[slot] as Outcome | undefined;
    let reached = 0;
    while (reached < fields.length && value instanceof CelMap) value = value.find(fields[reached++] as string);
    if (reached === fields.length && (value === undefined ? testsPresence : !(value instanceof CelError))) {
      frame.cost += fullCost;
      return testsPresence ? value !== undefined : (value as Value);
    }
    frame.cost += cost;
    return follow(frame, frame.slots[slot] as Outcome, qualifiers);
  };
}

function follow(frame: Frame, start: Outcome, qualifiers: readonly Qualifier[]): Outcome {
  const testsPresence = qualifiers.at(-1)?.mode === "presence";
  const absent = testsPresence ? false : Optional.NONE;
  let optional = start instanceof Optional;
  let value = start instanceof Optional ? bareData(start.value) : start;
  if (optional && qualifiers.length === 0) return new Optional(value);
  for (const { key: readKey, mode } of qualifiers) {
    if (value === undefined || value instanceof CelError) break;
    optional ||= mode === "optional";
    const key = readKey(frame);
    value = key instanceof CelError ? key : (keyFault(key) ?? lookUp(value, key, optional || mode === "presence"));
    // Past a `?`, only what is found is paid for.
    if (!optional || (value !== undefined && !(value instanceof CelError))) frame.cost++;
  }
  if (value === undefined) return absent;
  if (value instanceof CelError) return value;
  return testsPresence || (optional ? new Optional(value) : value);
}

/** When a chain starts from an optional, the server goes on with the bare Go data inside, and forgets what it was. */
function bareData(value: Outcome | undefined): Outcome | undefined {
  if (value instanceof List || value instanceof CelMap) return value.withoutSchema();
  if (value instanceof Optional) return bareData(value.value) ?? null;
  const foreign = value instanceof OpaqueValue && value.describeInGo();
  if (foreign) return new CelError(`unsupported conversion to ref.Val: ${foreign}`);
  return value instanceof Type ? value.name : value;
}

function keyFault(key: Value): CelError | undefined {
  const isScalar = typeof key !== "object" || key instanceof Uint || key instanceof Double;
  return isScalar ? undefined : new CelError(`invalid qualifier type: ${goTypeName(key)}`);
}

function lookUp(container: Value, key: Value, mayBeAbsent: boolean): Outcome | undefined {
  if (container instanceof List) return itemAt(container, key, mayBeAbsent);
  const found = container instanceof CelMap ? container.find(key) : undefined;
  return found !== undefined || mayBeAbsent ? found : noSuchKey(key);
}

function itemAt(list: List, key: Value, mayBeAbsent: boolean): Outcome | undefined {
  const index = hashKey(key);
  if (key instanceof Double && !Number.isInteger(key.value)) {
    return new CelError(`unsupported index value ${describeKey(key)} in list`);
  }
  if (!isInt(index)) return new CelError(`unsupported index type '${typeOf(key).name}' in list`);
  if (index < 0 || index >= list.size) {
    return mayBeAbsent ? undefined : new CelError(`index out of bounds: ${describeKey(key)}`);
  }
  // A list that follows a schema takes only an int.
  if (index !== key && list.withoutSchema() !== list) return new CelError(`unsupported index: ${describeKey(key)}`);
  return list.get(Number(index));
}
