import { getOwn, isObject, type Json, type JsonObject, jsonEqual } from "../../core/index.js";
import { closeNode, type MaybeFields, union, withChild } from "./fields.js";
import { isEmptyMap, itemsByStep } from "./parts.js";
import type { Form, Member, Shape } from "./shape.js";

/** What a write does to an object's fields. */
export interface Changes {
  /** Added, or given another value. */
  written: MaybeFields;
  removed: MaybeFields;
}

const NONE: Changes = { written: undefined, removed: undefined };
const [NO_MEMBERS, NO_ITEMS]: [JsonObject, Json[]] = [{}, []];

/** Both values fit the shape. One of them may be absent. */
export function changesBetween(before: Json | undefined, after: Json | undefined, shape: Shape): Changes {
  if (before === after) return NONE;
  const changes = { ...NONE };
  const oldForm = before === undefined ? undefined : shape.formOf(before);
  const newForm = after === undefined ? undefined : shape.formOf(after);
  let isWhole = false;
  // A value that changes its form loses the parts of one, and gains those of the other.
  if (oldForm && !compareParts(changes, before, after, shape, oldForm)) isWhole = true;
  if (newForm && newForm !== oldForm && !compareParts(changes, before, after, shape, newForm)) isWhole = true;
  const isWritten = after !== undefined && (before === undefined || (isWhole && !jsonEqual(before, after)));
  changes.written = closeNode(changes.written, isWritten);
  changes.removed = closeNode(changes.removed, after === undefined);
  return changes;
}

/** Records the changes among the parts that two values have in one form. False if neither has any. */
function compareParts(
  into: Changes,
  before: Json | undefined,
  after: Json | undefined,
  shape: Shape,
  form: Form,
): boolean {
  if (shape.isWhole(form)) return false;
  if (form === "map") {
    const [old, current] = [isObject(before) ? before : NO_MEMBERS, isObject(after) ? after : NO_MEMBERS];
    compareMembers(into, old, current, shape);
    return !isEmptyMap(old) || !isEmptyMap(current);
  }
  const [old, current] = [Array.isArray(before) ? before : NO_ITEMS, Array.isArray(after) ? after : NO_ITEMS];
  if (!jsonEqual(old, current)) compareItems(into, old, current, shape);
  return old.length + current.length > 0;
}

function record(into: Changes, step: string, { written, removed }: Changes): void {
  into.written = withChild(into.written, step, written);
  into.removed = withChild(into.removed, step, removed);
}

function compareMembers(into: Changes, before: JsonObject, after: JsonObject, shape: Shape): void {
  const compare = (key: string, old: Json | undefined, current: Json | undefined) => {
    const member = shape.member(key) as Member;
    record(into, member.step, changesBetween(old, current, member.shape));
  };
  for (const key in after) {
    const old = getOwn(before, key);
    if (old !== after[key]) compare(key, old, after[key]);
  }
  for (const key in before) if (!Object.hasOwn(after, key)) compare(key, before[key], undefined);
}

function compareItems(into: Changes, before: Json[], after: Json[], shape: Shape): void {
  const [old, current] = [itemsByStep(before, shape), itemsByStep(after, shape)];
  for (const [step, items] of current) record(into, step, itemChanges(old.get(step) ?? NO_ITEMS, items, shape.item));
  for (const [step, items] of old) if (!current.has(step)) record(into, step, itemChanges(items, NO_ITEMS, shape.item));
}

/** Items that share a key count as one field with no parts, and as another field than a single item with that key. */
function itemChanges(before: Json[], after: Json[], shape: Shape): Changes {
  const [wasRepeated, isRepeated] = [before.length > 1, after.length > 1];
  if (wasRepeated && isRepeated) return jsonEqual(before, after) ? NONE : { written: {}, removed: undefined };
  const single = changesBetween(wasRepeated ? undefined : before[0], isRepeated ? undefined : after[0], shape);
  if (!wasRepeated && !isRepeated) return single;
  return {
    written: union(single.written, isRepeated ? {} : undefined),
    removed: union(single.removed, wasRepeated ? {} : undefined),
  };
}
