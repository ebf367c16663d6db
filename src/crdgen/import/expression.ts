import { isObject, type Json } from "../../core/index.js";
import * as kit from "../../schema/index.js";

type Kit = typeof kit;

/** A function of `crdbox/schema`. */
export type Callee = Exclude<keyof Kit, "Type"> | `Type.${keyof Kit["Type"]}`;

export type Member = [key: string, value: Expression];

/** A top-level constant. It gets its name last, when all that need one are known. */
export interface Declaration {
  /** The kind and the fields that lead to its first use. */
  trail: string[];
  value: Expression;
}

/** The TypeScript that an imported module is made of. A CRD's text gets in only as a `scalar` or as a key. */
export type Expression =
  | { kind: "scalar"; value: string | number | bigint | boolean | null }
  | { kind: "array"; items: Expression[] }
  | { kind: "object"; members: Member[]; spread?: Expression }
  | { kind: "call"; callee: Callee; args: Expression[]; typeArgument?: string }
  | { kind: "reference"; declaration: Declaration }
  | { kind: "unchecked"; value: Expression };

export const call = (callee: Callee, ...args: Expression[]): Expression => ({ kind: "call", callee, args });

export const object = (members: Member[]): Expression => ({ kind: "object", members });

/** Plain data. Members that are `undefined` are left out. */
export function data(value: unknown): Expression {
  if (Array.isArray(value)) return { kind: "array", items: value.map(data) };
  return isObject(value) ? object(dataMembers(value)) : { kind: "scalar", value: value as Exclude<Json, object> };
}

export function dataMembers(record: object): Member[] {
  return Object.entries(record).flatMap(([key, value]): Member[] => (value === undefined ? [] : [[key, data(value)]]));
}

export function childrenOf(expression: Expression): Expression[] {
  switch (expression.kind) {
    case "array":
      return expression.items;
    case "object":
      return [...(expression.spread ? [expression.spread] : []), ...expression.members.map(([, value]) => value)];
    case "call":
      return expression.args;
    case "unchecked":
      return [expression.value];
    default:
      return [];
  }
}

/** What the expression gives when its module runs. */
export function evaluate(expression: Expression): unknown {
  switch (expression.kind) {
    case "scalar":
      return expression.value;
    case "array":
      return expression.items.map(evaluate);
    case "object": {
      const members = Object.fromEntries(expression.members.map(([key, value]) => [key, evaluate(value)]));
      return expression.spread ? { ...(evaluate(expression.spread) as object), ...members } : members;
    }
    case "call": {
      const [name = "", method] = expression.callee.split(".");
      const callee = method ? Reflect.get(kit.Type, method) : Reflect.get(kit, name);
      return callee(...expression.args.map(evaluate));
    }
    case "reference":
      return evaluate(expression.declaration.value);
    case "unchecked":
      return evaluate(expression.value);
  }
}
