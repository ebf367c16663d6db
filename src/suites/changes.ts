import {
  formatPath,
  getOwn,
  InputError,
  isObject,
  type Json,
  type JsonObject,
  MAX_REQUEST_BYTES,
  type Path,
  parseFieldPath,
} from "../core/index.js";

/** Lays changes over a base object. Each key is a field's path, and its value is merged as in a merge patch. */
export function withChanges(base: JsonObject, changes: JsonObject): JsonObject {
  return Object.entries(changes).reduce((object, [key, value]) => {
    const { path, error } = parseFieldPath(key.startsWith("[") ? key : `.${key}`);
    if (error) throw new InputError(`${JSON.stringify(key)} is not the path of a field: ${error}`);
    return changed(object, path, expand(value), []) as JsonObject;
  }, base);
}

function changed(target: Json | undefined, path: Path, value: Json, above: Path): Json | undefined {
  const [step, ...rest] = path;
  if (step === undefined) {
    if (!isObject(value)) return value ?? undefined;
    const merge = (object: Json | undefined, [key, member]: [string, Json]) => changed(object, [key], member, above);
    return Object.entries(value).reduce(merge, isObject(target) ? target : {});
  }
  if (target === undefined && value === null) return undefined;
  const holder = target ?? (typeof step === "number" ? [] : {});
  if (typeof step === "number" && Array.isArray(holder) && step <= holder.length) {
    const item = changed(holder[step], rest, value, [...above, step]);
    return item === undefined ? holder.toSpliced(step, 1) : holder.toSpliced(step, 1, item);
  }
  if (typeof step === "number" || !isObject(holder)) {
    throw new InputError(`the base has no place for ${formatPath([...above, step])}`);
  }
  const member = changed(getOwn(holder, step), rest, value, [...above, step]);
  const { [step]: _removed, ...others } = holder;
  return member === undefined ? others : { ...holder, [step]: member };
}

/** In the `item` and `key` of a `$repeat`, it counts from 1. Alone in an item, it is a number. */
// biome-ignore lint/suspicious/noTemplateCurlyInString: the suite format's own placeholder
export const COUNTER = "${#}";
const REPEATED_TEXT = /\$\{([^}]+)\*(\d+)\}/g;

/** Writes out the shorthands for long values: `${ab*3}` in a string, and `{ $repeat, item, key? }` for a list or map. */
export function expand(written: Json): Json {
  let room = MAX_REQUEST_BYTES;
  const spend = (bytes: number) => {
    room -= bytes;
    if (room < 0) throw new InputError("its repeats make more than a request can hold");
  };
  const text = (template: string, number?: number) =>
    (number === undefined ? template : template.replaceAll(COUNTER, String(number))).replace(
      REPEATED_TEXT,
      (_, unit: string, count: string) => {
        spend(unit.length * Number(count));
        return unit.repeat(Number(count));
      },
    );
  const visit = (value: Json, number?: number): Json => {
    if (typeof value === "string") return value === COUNTER ? (number ?? value) : text(value, number);
    if (Array.isArray(value)) return value.map((item) => visit(item, number));
    if (!isObject(value)) return value;
    const { $repeat: count, item, key, ...others } = value;
    if (count === undefined) {
      return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, visit(member, number)]));
    }
    const isCount = typeof count === "number" && Number.isInteger(count) && count >= 0;
    if (!isCount || item === undefined || Object.keys(others).length > 0 || typeof (key ?? "") !== "string") {
      throw new InputError('"$repeat" takes a count, with an "item" beside it, and for a map a "key"');
    }
    spend(2 * count);
    const items = Array.from({ length: count }, (_, index) => visit(item, index + 1));
    return typeof key === "string"
      ? Object.fromEntries(items.map((each, index) => [text(key, index + 1), each]))
      : items;
  };
  return visit(written);
}
