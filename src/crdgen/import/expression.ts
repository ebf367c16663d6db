import { isObject, type Json } from "../../core/index.js";
import { withDescriptions } from "../../kubernetes/types/index.js";
import * as kit from "../../schema/index.js";

type Kit = typeof kit;

/** A function of `crdbox/schema`, or the one of `crdbox/kubernetes`. */
export type Callee = Exclude<keyof Kit, "Type"> | `Type.${keyof Kit["Type"]}` | "withDescriptions";

export type Member = [key: string, value: Expression];

/** In a trail, the step from a list or a map to what it holds. */
export const EACH = "[*]";

/** The kind, and the fields that lead to a place. */
export type Trail = readonly string[];

/** A top-level constant. It gets its name last, when all that need one are known. */
export interface Declaration {
  /** `fields` is a group of fields that several objects spread, and `kubernetes` holds all of Kubernetes' types. */
  role: "schema" | "field" | "fields" | "pattern" | "kubernetes";
  uses: Trail[];
  /** The names in a group of fields. */
  fields?: string[];
  /** A better name than that of any of its uses. */
  knownAs?: string;
  value: Expression;
}

/** The TypeScript that an imported module is made of. A CRD's text gets in only as a `scalar` or as a key. */
export type Expression =
  | { kind: "scalar"; value: string | number | bigint | boolean | null }
  | { kind: "array"; items: Expression[] }
  | { kind: "object"; members: Member[]; spreads?: Expression[] }
  | { kind: "call"; callee: Callee; args: Expression[]; typeArgument?: string }
  | { kind: "reference"; declaration: Declaration }
  | { kind: "property"; value: Expression; name: string }
  | { kind: "unchecked"; value: Expression };

export const call = (callee: Callee, ...args: Expression[]): Expression => ({ kind: "call", callee, args });

export const object = (members: Member[], spreads?: Expression[]): Expression => ({ kind: "object", members, spreads });

export const reference = (declaration: Declaration): Expression => ({ kind: "reference", declaration });

export const property = (value: Expression, name: string): Expression => ({ kind: "property", value, name });

/** Plain data. Members that are `undefined` are left out. */
export function data(value: unknown): Expression {
  if (Array.isArray(value)) return { kind: "array", items: value.map(data) };
  return isObject(value) ? object(dataMembers(value)) : { kind: "scalar", value: value as Exclude<Json, object> };
}

export function dataMembers(record: object): Member[] {
  return Object.entries(record).flatMap(([key, value]): Member[] => (value === undefined ? [] : [[key, data(value)]]));
}

/** A copy with each child replaced. A child that is a member comes with its key. */
export function mapChildren(
  expression: Expression,
  change: (child: Expression, key?: string) => Expression,
): Expression {
  const changeAll = (children: Expression[]) => children.map((child) => change(child));
  switch (expression.kind) {
    case "array":
      return { ...expression, items: changeAll(expression.items) };
    case "object": {
      const spreads = changeAll(expression.spreads ?? []);
      return object(
        expression.members.map(([key, value]) => [key, change(value, key)]),
        spreads,
      );
    }
    case "call":
      return { ...expression, args: changeAll(expression.args) };
    case "property":
    case "unchecked":
      return { ...expression, value: change(expression.value) };
    default:
      return expression;
  }
}

/** An expression and all that is in it, short of the constants that it refers to. */
export function partsOf(expression: Expression, parts: Expression[] = []): Expression[] {
  parts.push(expression);
  mapChildren(expression, (child) => {
    partsOf(child, parts);
    return child;
  });
  return parts;
}

/** The constants that expressions need, each after those that it needs itself. */
export function declarationsOf(roots: readonly Expression[], found = new Set<Declaration>()): Set<Declaration> {
  for (const part of roots.flatMap((root) => partsOf(root))) {
    if (part.kind !== "reference" || found.has(part.declaration)) continue;
    declarationsOf([part.declaration.value], found).add(part.declaration);
  }
  return found;
}

const constants = new WeakMap<Expression, unknown>();

/** What the expression gives when its module runs. */
export function evaluate(expression: Expression): unknown {
  switch (expression.kind) {
    case "scalar":
      return expression.value;
    case "array":
      return expression.items.map(evaluate);
    case "object": {
      const spread = (expression.spreads ?? []).flatMap((each) => {
        const value = evaluate(each) as object;
        return Reflect.ownKeys(value).map((key) => [key, Reflect.get(value, key)]);
      });
      return Object.fromEntries([...spread, ...expression.members.map(([key, value]) => [key, evaluate(value)])]);
    }
    case "call": {
      const [name = "", method] = expression.callee.split(".");
      const callee = method ? Reflect.get(kit.Type, method) : (Reflect.get(kit, name) ?? withDescriptions);
      return callee(...expression.args.map(evaluate));
    }
    case "reference": {
      const { value } = expression.declaration;
      if (!constants.has(value)) constants.set(value, evaluate(value));
      return constants.get(value);
    }
    case "property":
      return Reflect.get(evaluate(expression.value) as object, expression.name);
    case "unchecked":
      return evaluate(expression.value);
  }
}
