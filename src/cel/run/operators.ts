import { calleeOf, type TypeNotes } from "../check/checker.js";
import { comparisonCost, scanCost } from "../cost.js";
import type { FunctionDeclaration } from "../declarations.js";
import { equals } from "../equality.js";
import { hashKey } from "../maps.js";
import { argument, type Call } from "../syntax/ast.js";
import { asError, CelError, Double, List, Optional, type Outcome, Uint } from "../values.js";
import { planCall } from "./calls.js";
import { constantPlan, type Frame, type Plan, type Step } from "./frame.js";
import type { Planner } from "./planner.js";

/** Plans the calls that skip an argument, absorb an error or have a short cut. Undefined for any other. */
export function planOperator(planner: Planner, node: Call<TypeNotes>): Plan | undefined {
  const operand = (index: number) => planner.plan(argument(node.args, index));
  switch (node.name) {
    case "_&&_":
    case "_||_":
      return { run: planLogic(operand(0).run, operand(1).run, node.name === "_||_") };
    case "!_":
      return { run: planNot(operand(0).run) };
    case "_==_":
    case "_!=_":
      return { run: planEquality(operand(0).run, operand(1), calleeOf(node).declaration) };
    case "or":
    case "orValue":
      return { run: planFallback(operand(0).run, operand(1).run, node.name === "orValue") };
    case "@in":
      return planMembership(planner, node, [operand(0), operand(1)]);
    default:
      return undefined;
  }
}

/** `decisive` on either side is the answer, even if the other side fails. */
function planLogic(left: Step, right: Step, decisive: boolean): Step {
  const neutral = !decisive;
  return (frame) => {
    const first = left(frame);
    if (first === decisive) return decisive;
    const second = right(frame);
    if (second === decisive) return decisive;
    if (first !== neutral) return asError(first);
    return second === neutral ? neutral : asError(second);
  };
}

function planNot(operand: Step): Step {
  return (frame) => {
    const value = operand(frame);
    frame.cost++;
    return typeof value === "boolean" ? !value : asError(value);
  };
}

function planEquality(left: Step, { run: right, constant }: Plan, { name, cost }: FunctionDeclaration): Step {
  const negated = name === "_!=_";
  const compareAny = (frame: Frame, a: Outcome, b: Outcome): Outcome => {
    frame.charge(cost?.([a, b], null) ?? 1);
    if (a instanceof CelError) return a;
    if (b instanceof CelError) return b;
    return negated ? equals(a, b) !== true : equals(a, b);
  };
  if (typeof constant === "string") {
    const fullCost = scanCost(constant);
    return (frame) => {
      const a = left(frame);
      if (typeof a !== "string") return compareAny(frame, a, constant);
      const isSame = a === constant;
      frame.cost += isSame ? fullCost : comparisonCost(a, constant);
      return isSame !== negated;
    };
  }
  return (frame) => {
    const a = left(frame);
    const b = right(frame);
    if (typeof a === "string" && typeof b === "string") {
      frame.cost += comparisonCost(a, b);
      return (a === b) !== negated;
    }
    if (typeof a !== "number" || typeof b !== "number") return compareAny(frame, a, b);
    frame.cost++;
    return (a === b) !== negated;
  };
}

function planFallback(optional: Step, fallback: Step, unwraps: boolean): Step {
  return (frame) => {
    const first = optional(frame);
    if (!(first instanceof Optional)) return first;
    if (first.value === undefined) return fallback(frame);
    return unwraps ? first.value : first;
  };
}

function isHashable(value: Outcome): boolean {
  return typeof value !== "object" || value instanceof Uint || value instanceof Double;
}

/** The server turns a constant list of scalars into a set, and then charges nothing for the test. */
function planMembership(planner: Planner, node: Call<TypeNotes>, args: [Plan, Plan]): Plan {
  const [{ run: item }, { constant: list }] = args;
  if (!(list instanceof List) || calleeOf(node).overloads.length !== 1) return planCall(planner, node, args);
  if (list.size === 0) return constantPlan(false);
  if (!list.toArray().every(isHashable)) return planCall(planner, node, args);
  const members = new Set(list.toArray().map(hashKey));
  return {
    run: (frame) => {
      const value = item(frame);
      return value instanceof CelError ? value : members.has(hashKey(value));
    },
  };
}
