import { calleeOf, type TypeNotes } from "../check/checker.js";
import type { FunctionDeclaration, Overload } from "../declarations.js";
import { argument, type Call } from "../syntax/ast.js";
import { Abort, CelError, type Outcome, type Value } from "../values.js";
import { dispatch, fitsType, type Implementation } from "./dispatch.js";
import { constantPlan, Frame, type Plan, type Step } from "./frame.js";
import type { Planner } from "./planner.js";

interface Target {
  /** The overload to try first. */
  readonly likely: Overload;
  /** Calls whichever overload fits. */
  invoke(args: Value[]): Outcome;
  readonly price: ((args: Outcome[], result: Outcome) => number | undefined) | undefined;
}

export function planCall(
  planner: Planner,
  node: Call<TypeNotes>,
  args: readonly Plan[] = node.args.map((arg) => planner.plan(arg)),
): Plan {
  const { declaration, overloads } = calleeOf(node);
  const steps = args.map((arg) => arg.run);
  const pattern = args[1]?.constant;
  const matcher = typeof pattern === "string" ? declaration.withPattern?.(pattern) : undefined;
  if (matcher instanceof CelError) throw new Abort(matcher.message);
  if (matcher) {
    const invoke = (values: Value[]) => (matcher as Implementation)(...values);
    return { run: planAnyArity({ ...targetOf(declaration, overloads), invoke }, steps) };
  }
  const run = planByArity(targetOf(declaration, overloads), steps);
  return declaration.isConversion && args[0]?.constant !== undefined ? fold(run) : { run };
}

function fold(run: Step): Plan {
  const value = run(new Frame());
  if (value instanceof CelError) throw new Abort(value.message);
  return constantPlan(value);
}

function targetOf(declaration: FunctionDeclaration, overloads: readonly Overload[]): Target {
  const likely = argument(overloads, 0);
  const settled = overloads.length === 1;
  const candidates = settled && !declaration.mismatch ? overloads : declaration.overloads;
  const price = ((settled && likely.cost) || declaration.cost) as Target["price"];
  return { likely, price, invoke: (args) => dispatch(declaration, candidates, args) };
}

function planByArity(target: Target, steps: readonly Step[]): Step {
  const [first, second] = steps;
  if (!first || steps.length > 2) return planAnyArity(target, steps);
  return second ? planBinary(target, first, second) : planUnary(target, first);
}

function planUnary({ likely, invoke, price }: Target, operand: Step): Step {
  const run = likely.run as Implementation;
  const type = argument(likely.parameters, 0);
  return (frame) => {
    const a = operand(frame);
    const result = a instanceof CelError ? a : fitsType(a, type) ? run(a) : invoke([a]);
    frame.charge(price?.([a], result) ?? 1);
    return result;
  };
}

function planBinary({ likely, invoke, price }: Target, left: Step, right: Step): Step {
  const run = likely.run as Implementation;
  const leftType = argument(likely.parameters, 0);
  const rightType = argument(likely.parameters, 1);
  return (frame) => {
    const a = left(frame);
    const b = right(frame);
    let result: Outcome;
    if (a instanceof CelError) result = a;
    else if (b instanceof CelError) result = b;
    else result = fitsType(a, leftType) && fitsType(b, rightType) ? run(a, b) : invoke([a, b]);
    frame.charge(price?.([a, b], result) ?? 1);
    return result;
  };
}

/** Stops at the first argument that fails. A call whose arguments were not all evaluated is free. */
function planAnyArity({ invoke, price }: Target, steps: readonly Step[]): Step {
  return (frame) => {
    const args: Outcome[] = [];
    let failure: CelError | undefined;
    for (const step of steps) {
      if (failure) return failure;
      const value = step(frame);
      if (value instanceof CelError) failure = value;
      args.push(value);
    }
    const result = failure ?? invoke(args as Value[]);
    frame.charge(price?.(args, result) ?? 1);
    return result;
  };
}
