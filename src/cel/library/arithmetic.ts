import { actualSize, addSizes, STRING_TRAVERSAL_FACTOR, scale } from "../cost.js";
import { func, type Library, type Overload, type Pricing } from "../declarations.js";
import { BYTES, DOUBLE, DURATION, INT, STRING, TIMESTAMP, UINT } from "../types.js";
import {
  CelError,
  Double,
  Duration,
  type Int,
  type List,
  MIN_INT,
  NO_SUCH_OVERLOAD,
  type Timestamp,
  type Uint,
} from "../values.js";
import { builtIn, LIST_OF_A } from "./common.js";
import { checkedDuration, checkedInt, checkedTimestamp, checkedUint, INT_OVERFLOW } from "./numbers.js";

/** `quick` is the same operation on doubles, which is exact while the result is a safe integer. */
function numeric(quick: (a: number, b: number) => number, exact: (a: bigint, b: bigint) => bigint): Overload[] {
  const onInts = (a: Int, b: Int) => {
    const result = typeof a === "number" && typeof b === "number" ? quick(a, b) : Number.NaN;
    // Adding zero turns -0, which no int is, into 0.
    return Number.isSafeInteger(result) ? result + 0 : checkedInt(exact(BigInt(a), BigInt(b)));
  };
  return [
    func([INT, INT], INT, onInts),
    func([UINT, UINT], UINT, (a: Uint, b: Uint) => checkedUint(exact(a.value, b.value))),
    func([DOUBLE, DOUBLE], DOUBLE, (a: Double, b: Double) => new Double(quick(a.value, b.value))),
  ];
}

function dividing(name: string, divide: (a: bigint, b: bigint) => bigint): Overload[] {
  const byZero = new CelError(`${name} by zero`);
  const onInts = (a: Int, b: Int) => {
    if (b === 0) return byZero;
    return a === MIN_INT && b === -1 ? INT_OVERFLOW : checkedInt(divide(BigInt(a), BigInt(b)));
  };
  return [
    func([INT, INT], INT, onInts),
    func([UINT, UINT], UINT, (a: Uint, b: Uint) => (b.value === 0n ? byZero : checkedUint(divide(a.value, b.value)))),
  ];
}

const COPYING: Pricing = {
  cost: ([a, b]) => Math.ceil((actualSize(a) + actualSize(b)) * STRING_TRAVERSAL_FACTOR),
  estimate([a, b]) {
    const resultSize = addSizes(a.size, b.size);
    return { cost: scale(resultSize.max, STRING_TRAVERSAL_FACTOR), resultSize };
  },
};

function shift(time: Timestamp, nanos: bigint): Timestamp | CelError {
  return checkedTimestamp(time.epochNanos + nanos, time.offsetSeconds);
}

export const addition = builtIn("_+_", [
  ...numeric(
    (a, b) => a + b,
    (a, b) => a + b,
  ),
  func([STRING, STRING], STRING, (a: string, b: string) => a + b, COPYING),
  func([BYTES, BYTES], BYTES, (a: Uint8Array, b: Uint8Array) => Buffer.concat([a, b]), COPYING),
  func([LIST_OF_A, LIST_OF_A], LIST_OF_A, (a: List, b: List) => a.concat(b), {
    estimate: ([a, b]) => ({ cost: 1n, resultSize: addSizes(a.size, b.size) }),
  }),
  func([DURATION, DURATION], DURATION, (a: Duration, b: Duration) => checkedDuration(a.nanos + b.nanos)),
  func([DURATION, TIMESTAMP], TIMESTAMP, (a: Duration, b: Timestamp) => shift(b, a.nanos)),
  func([TIMESTAMP, DURATION], TIMESTAMP, (a: Timestamp, b: Duration) => shift(a, b.nanos)),
]);

export const arithmeticLibrary: Library = {
  functions: [
    addition,
    builtIn("_-_", [
      ...numeric(
        (a, b) => a - b,
        (a, b) => a - b,
      ),
      func([DURATION, DURATION], DURATION, (a: Duration, b: Duration) => checkedDuration(a.nanos - b.nanos)),
      func([TIMESTAMP, DURATION], TIMESTAMP, (a: Timestamp, b: Duration) => shift(a, -b.nanos)),
      func([TIMESTAMP, TIMESTAMP], DURATION, (a: Timestamp, b: Timestamp) =>
        checkedDuration(a.epochNanos - b.epochNanos),
      ),
    ]),
    builtIn(
      "_*_",
      numeric(
        (a, b) => a * b,
        (a, b) => a * b,
      ),
    ),
    builtIn("_/_", [
      ...dividing("division", (a, b) => a / b),
      func([DOUBLE, DOUBLE], DOUBLE, (a: Double, b: Double) => new Double(a.value / b.value)),
    ]),
    builtIn(
      "_%_",
      dividing("modulus", (a, b) => a % b),
    ),
    {
      name: "-_",
      overloads: [
        func([INT], INT, (a: Int) => checkedInt(-BigInt(a))),
        func([DOUBLE], DOUBLE, (a: Double) => new Double(-a.value)),
      ],
      // No overload declares it, yet a duration behind `dyn` can be negated.
      mismatch([a]) {
        if (a instanceof Duration) return checkedDuration(-a.nanos);
        return typeof a === "boolean" ? NO_SUCH_OVERLOAD : builtIn("-_", []).mismatch([a]);
      },
    },
  ],
};
