import type { Typed, TypeNotes } from "../check/checker.js";
import { BuiltMap } from "../maps.js";
import { argument, childrenOf, type Loop } from "../syntax/ast.js";
import { ACCUMULATOR } from "../syntax/macros.js";
import { asError, CelError, CelMap, goTypeName, List, type Outcome, type Value } from "../values.js";
import type { Frame, Step } from "./frame.js";
import type { Planner } from "./planner.js";

/** The list that a macro collects into. Nothing else sees it meanwhile, so it can grow in place. */
class GrowingList extends List {
  declare readonly items: Outcome[];

  protected override join(other: List): Outcome {
    this.items.push(...other.toArray());
    return this;
  }
}

export function planLoop(planner: Planner, node: Loop<TypeNotes>): Step {
  const range = planner.plan(node.range).run;
  const { step } = node;
  const isQuantifier = step.kind === "call" && (step.name === "_&&_" || step.name === "_||_");
  const iterate = isQuantifier
    ? planQuantifier(planner, node, argument(step.args, 1), step.name === "_||_")
    : planFold(planner, node);
  const hasTwoVariables = node.variables.length === 2;
  return (frame) => {
    const value = range(frame);
    if (value instanceof List) return iterate(frame, value, undefined);
    if (value instanceof CelMap) return iterate(frame, new List(value.keys()), value);
    if (value instanceof CelError) return value;
    const type = goTypeName(value);
    return new CelError(
      hasTwoVariables ? `unsupported comprehension range type: ${type}` : `got '${type}', expected iterable type`,
    );
  };
}

/** Over a list, or over the keys of `map`. */
type Iteration = (frame: Frame, items: List, map: CelMap | undefined) => Outcome;

function bindPair(frame: Frame, slot: number, items: List, map: CelMap | undefined, index: number): void {
  const item = items.get(index);
  frame.slots[slot] = map ? item : index;
  frame.slots[slot + 1] = map ? (map.find(item as Value) ?? null) : item;
}

/** `all` and `exists`: the fold without its accumulator, at the price of the fold. */
function planQuantifier(planner: Planner, node: Loop<TypeNotes>, predicate: Typed, decisive: boolean): Iteration {
  const hasTwoVariables = node.variables.length === 2;
  const neutral = !decisive;
  const conditionCost = decisive ? 3 : 2;
  return planner.withVariables(node.variables, (slot) => {
    const test = planner.plan(predicate).run;
    return (frame, items, map) => {
      const { size } = items;
      let result: Outcome = neutral;
      for (let index = 0; index < size; index++) {
        frame.charge(conditionCost);
        if (result === decisive) break;
        if (hasTwoVariables) bindPair(frame, slot, items, map, index);
        else frame.slots[slot] = items.get(index);
        frame.cost++;
        const value = test(frame);
        if (value === decisive) result = decisive;
        else if (value !== neutral && result === neutral) result = asError(value);
      }
      frame.cost++;
      return result;
    };
  });
}

function planInitial(planner: Planner, { accumulator, initial }: Loop<TypeNotes>): Step {
  if (accumulator === ACCUMULATOR && initial.kind === "list") return () => new GrowingList([]);
  if (accumulator === ACCUMULATOR && initial.kind === "map") return () => new BuiltMap();
  return planner.plan(initial).run;
}

function mentions(node: Typed, name: string): boolean {
  return node.kind === "identifier" ? node.name === name : childrenOf(node).some((child) => mentions(child, name));
}

/** The other macros, none of which stops early. */
function planFold(planner: Planner, node: Loop<TypeNotes>): Iteration {
  const planned = planInitial(planner, node);
  // The server works out a bound variable only when it is read.
  const initial = mentions(node.result, node.accumulator) ? planned : () => null;
  const hasTwoVariables = node.variables.length === 2;
  return planner.withVariables([node.accumulator], (accumulator) => {
    const step = planner.withVariables(node.variables, () => planner.plan(node.step).run);
    const finish = planner.plan(node.result).run;
    const slot = accumulator + 1;
    return (frame, items, map) => {
      const { slots } = frame;
      slots[accumulator] = initial(frame);
      for (let index = 0; index < items.size; index++) {
        if (hasTwoVariables) bindPair(frame, slot, items, map, index);
        else slots[slot] = items.get(index);
        slots[accumulator] = step(frame);
        frame.charge(0);
      }
      const result = finish(frame);
      return result instanceof GrowingList ? new List(result.items) : result;
    };
  });
}
