import type { Typed } from "../check/checker.js";
import type { Value } from "../values.js";
import type { Step } from "./frame.js";

export interface Plan {
  readonly run: Step;
  /** The value, where the server too works it out in advance. It then costs nothing. */
  readonly constant?: Value;
}

export function constantPlan(constant: Value): Plan {
  return { run: () => constant, constant };
}

/** What the planners of each kind of node need from the one that walks the tree. */
export interface Planner {
  plan(node: Typed): Plan;
  slotOf(name: string): number;
  /** Plans with `names` in scope. They take consecutive slots, from the one that `plan` is given. */
  withVariables<T>(names: readonly string[], plan: (firstSlot: number) => T): T;
}
