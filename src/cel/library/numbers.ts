import { CelError, Duration, type Int, MAX_INT, MAX_UINT, MIN_INT, Timestamp, toInt, Uint } from "../values.js";

export const INT_OVERFLOW = new CelError("integer overflow");
export const UINT_OVERFLOW = new CelError("unsigned integer overflow");

export const NANOS_PER_SECOND = 1_000_000_000n;
/** The start of the year 1, and of the year 10000. */
export const EARLIEST = -62_135_596_800n * NANOS_PER_SECOND;
const PAST_LATEST = 253_402_300_800n * NANOS_PER_SECOND;

export function checkedInt(value: bigint): Int | CelError {
  return value < MIN_INT || value > MAX_INT ? INT_OVERFLOW : toInt(value);
}

export function checkedUint(value: bigint): Uint | CelError {
  return value < 0n || value > MAX_UINT ? UINT_OVERFLOW : new Uint(value);
}

export function checkedDuration(nanos: bigint): Duration | CelError {
  return nanos < MIN_INT || nanos > MAX_INT ? INT_OVERFLOW : new Duration(nanos);
}

export function checkedTimestamp(epochNanos: bigint, offsetSeconds: number): Timestamp | CelError {
  const inRange = epochNanos >= EARLIEST && epochNanos < PAST_LATEST;
  return inRange ? new Timestamp(epochNanos, offsetSeconds) : new CelError("timestamp overflow");
}

/** Whole seconds since 1970, rounded down, and the nanoseconds left over. */
export function splitSeconds({ epochNanos }: Timestamp): [seconds: number, nanos: number] {
  const nanos = ((epochNanos % NANOS_PER_SECOND) + NANOS_PER_SECOND) % NANOS_PER_SECOND;
  return [Number((epochNanos - nanos) / NANOS_PER_SECOND), Number(nanos)];
}
