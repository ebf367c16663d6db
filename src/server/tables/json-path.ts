import { getOwn, isObject, type Json } from "../../core/index.js";
import { compareUtf8 } from "../../formats/index.js";
import { isInt64, sortedEntries } from "../../validation/index.js";

/** Leads from a value to those that it selects. */
type Step = (value: Json) => Json[];

/** A path that cannot be read, or that does not fit the object that it is used on. */
class PathError extends Error {}

/** A descent, a field, a filter, other brackets, or a mark that selects nothing new. */
const STEP = /(\.(?=\.))|\.((?:\\.|[^ \t\r\n.,[\]$@{}])*)|\[\?\(((?:"[^"]*"|'[^']*'|[^)"'])*)\)\]|\[([^\]]*)\]|[ $@]/sy;
const SLICE = /^(-?\d+)?(?:(:)(-?\d+)?(?::(-?\d+)?)?)?$/;
const COMPARISON = /^([^!<>=]+)([!<>=]+)(.+)$/s;
const ORDERS: Record<string, number[]> = { "==": [0], "!=": [-1, 1], "<": [-1], "<=": [-1, 0], ">": [1], ">=": [0, 1] };

/**
 * Kubernetes' dialect of JSONPath, as a printer column uses it: the result is the first value that the path selects.
 * Gives nothing for a path that cannot be read.
 */
export function compileJsonPath(text: string): ((root: Json) => Json | undefined) | undefined {
  const path = unlessMisfit(() => pathOf(text));
  return path && ((root) => unlessMisfit(() => path(root)[0]));
}

function unlessMisfit<Value>(action: () => Value): Value | undefined {
  try {
    return action();
  } catch (error) {
    if (error instanceof PathError) return undefined;
    throw error;
  }
}

function misfit(): never {
  throw new PathError();
}

function pathOf(text: string): Step {
  const steps: Step[] = [];
  // The server puts the path between braces, so a closing one ends it.
  for (let at = 0; at < text.length && text[at] !== "}"; ) {
    STEP.lastIndex = at;
    const [written = "", descent, name, condition, brackets] = STEP.exec(text) ?? misfit();
    at += written.length;
    if (descent) steps.push(descendants);
    else if (name) steps.push(name === "*" ? members : field(name.replaceAll("\\", "")));
    else if (condition !== undefined) steps.push(filter(condition));
    else if (brackets !== undefined) steps.push(union(brackets.split(",").map((part) => subscript(part.trim()))));
  }
  return (root) => steps.reduce((values, step) => values.flatMap(step), [root]);
}

function members(value: Json): Json[] {
  return isObject(value) ? sortedEntries(value).map(([, member]) => member) : Array.isArray(value) ? value : [];
}

const descendants: Step = (value) => [value, ...members(value).flatMap(descendants)];
const union =
  (steps: Step[]): Step =>
  (value) =>
    steps.flatMap((step) => step(value));

function field(name: string): Step {
  return (value) => {
    const member = isObject(value) ? getOwn(value, name) : undefined;
    return member === undefined ? [] : [member];
  };
}

function subscript(text: string): Step {
  // Even between quotes, a dot starts the next field.
  if (/^'[^']*'$/.test(text)) return pathOf(`.${text.slice(1, -1)}`);
  const [, first, colon, last, stride = "1"] = SLICE.exec(text === "*" ? ":" : text) ?? misfit();
  return (list) => {
    if (list === null) return [];
    if (!Array.isArray(list)) return misfit();
    const indexOf = (digits: string) => Number(digits) + (Number(digits) < 0 ? list.length : 0);
    const start = indexOf(first ?? "0");
    const end = !colon ? start + 1 : last ? indexOf(last) : list.length;
    if (start < 0 || end > list.length || start > end || Number(stride) <= 0) misfit();
    return list.slice(start, end).filter((_, index) => index % Number(stride) === 0);
  };
}

function filter(condition: string): Step {
  const [, leftText = condition, operator, rightText = ""] = COMPARISON.exec(condition) ?? [];
  const [left, right] = [operand(leftText.trim()), operand(rightText.trim())];
  const passes = (item: Json) => {
    if (!operator) return left(item).length > 0;
    const [[a, ...moreLeft], [b, ...moreRight]] = [left(item), right(item)];
    if (a === undefined || b === undefined) return false;
    if (moreLeft.length > 0 || moreRight.length > 0) misfit();
    return (getOwn(ORDERS, operator) ?? misfit()).includes(orderOf(a, b));
  };
  return (list) => (Array.isArray(list) ? list.filter(passes) : misfit());
}

function operand(text: string): Step {
  if (/^(["']).*\1$/s.test(text)) return () => [text.slice(1, -1).replace(/\\(.)/gs, "$1")];
  if (text === "true" || text === "false") return () => [text === "true"];
  if (/^[-+]?\d[\d.]*$/.test(text)) return () => [Number(text)];
  // A bare word is read, and then fails on every object.
  return /^\w+$/.test(text) ? misfit : pathOf(text);
}

/** Only scalars of one Go type compare, so that an integer and a fraction do not. */
function orderOf(a: Json, b: Json): number {
  if (typeof a === "string" && typeof b === "string") return Math.sign(compareUtf8(a, b));
  const areAlike = isInt64(a) || isInt64(b) ? isInt64(a) && isInt64(b) : typeof a === typeof b;
  if (!areAlike || typeof a === "object" || typeof b === "object") return misfit();
  return a < b ? -1 : a > b ? 1 : 0;
}
