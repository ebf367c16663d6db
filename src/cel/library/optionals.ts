import { actualSize } from "../cost.js";
import { func, type Library, method } from "../declarations.js";
import { describeKey } from "../maps.js";
import { BOOL, INT, listOf, OPTIONAL, optionalOf } from "../types.js";
import {
  CelError,
  CelMap,
  Double,
  Duration,
  List,
  Optional,
  type Outcome,
  Timestamp,
  Uint,
  type Value,
} from "../values.js";
import { A, B, LIST_OF_A, MAP_OF_A_B, planned } from "./common.js";
import { EARLIEST } from "./numbers.js";

const OPTIONAL_A = optionalOf(A);
const OPTIONAL_B = optionalOf(B);
const NONE_DEREFERENCED = new CelError("optional.none() dereference");

function isZero(value: Value): boolean {
  if (typeof value !== "object" || value === null) return !value;
  if (value instanceof Double || value instanceof Uint) return Number(value.value) === 0;
  if (value instanceof Duration) return value.nanos === 0n;
  if (value instanceof Timestamp) return value.epochNanos === EARLIEST;
  if (value instanceof Uint8Array) return value.length === 0;
  // Lists and maps that follow a schema have no notion of a zero value on the server.
  return (
    (value instanceof List || value instanceof CelMap) && actualSize(value) === 0 && value.withoutSchema() === value
  );
}

const OPTIONAL_CONTAINERS = [
  func([optionalOf(LIST_OF_A), INT], OPTIONAL_A, planned),
  func([optionalOf(MAP_OF_A_B), A], OPTIONAL_B, planned),
];

export const optionalsLibrary: Library = {
  types: [OPTIONAL],
  functions: [
    { name: "optional.of", overloads: [func([A], OPTIONAL_A, (value: Value) => new Optional(value))] },
    {
      name: "optional.ofNonZeroValue",
      overloads: [func([A], OPTIONAL_A, (value: Value) => (isZero(value) ? Optional.NONE : new Optional(value)))],
    },
    { name: "optional.none", overloads: [func([], OPTIONAL_A, () => Optional.NONE)] },
    {
      name: "value",
      overloads: [method([OPTIONAL_A], A, ({ value }: Optional) => (value === undefined ? NONE_DEREFERENCED : value))],
    },
    { name: "hasValue", overloads: [method([OPTIONAL_A], BOOL, ({ value }: Optional) => value !== undefined)] },
    { name: "or", overloads: [method([OPTIONAL_A, OPTIONAL_A], OPTIONAL_A, planned)] },
    { name: "orValue", overloads: [method([OPTIONAL_A, A], A, planned)] },
    { name: "_[_]", overloads: OPTIONAL_CONTAINERS },
    {
      name: "_[?_]",
      overloads: [
        func([LIST_OF_A, INT], OPTIONAL_A, planned),
        func([MAP_OF_A_B, A], OPTIONAL_B, planned),
        ...OPTIONAL_CONTAINERS,
      ],
    },
  ],
};

function itemIfAny(list: List, index: number): Outcome {
  return list.size === 0 ? Optional.NONE : new Optional(list.get(index));
}

function presentValues(list: List): Outcome {
  const values: Outcome[] = [];
  for (const item of list.toArray()) {
    if (item instanceof CelError) return item;
    if (!(item instanceof Optional)) return new CelError(`value ${describeKey(item)} is not optional`);
    if (item.value !== undefined) values.push(item.value);
  }
  return new List(values);
}

export const optionalListsLibrary: Library = {
  functions: [
    { name: "first", overloads: [method([LIST_OF_A], OPTIONAL_A, (list: List) => itemIfAny(list, 0))] },
    { name: "last", overloads: [method([LIST_OF_A], OPTIONAL_A, (list: List) => itemIfAny(list, list.size - 1))] },
    { name: "optional.unwrap", overloads: [func([listOf(OPTIONAL_A)], LIST_OF_A, presentValues)] },
    { name: "unwrapOpt", overloads: [method([listOf(OPTIONAL_A)], LIST_OF_A, presentValues)] },
  ],
};
