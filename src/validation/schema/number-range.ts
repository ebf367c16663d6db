import { fromFloat } from "../../core/index.js";
import { isInt64 } from "../go/go-value.js";

/** The numbers that a type and format can hold. */
export interface NumberRange {
  /** As errors give it. */
  readonly name: string;
  holds(value: number | bigint): boolean;
}

/** A float is judged by its shortest digits, so a limit written as the largest int64 rounds up and is not one. */
const isWhole = (value: number | bigint) => isInt64(value) || isInt64(fromFloat(value));

const RANGES: Record<string, NumberRange> = {
  integer: { name: "integer (default format)", holds: isWhole },
  "integer int64": { name: "integer with format int64", holds: isWhole },
  "integer int32": {
    name: "integer with format int32",
    holds: (value) => isInt64(value) && value >= -(2 ** 31) && value < 2 ** 31,
  },
  "number float": { name: "number with format float", holds: (value) => Number.isFinite(Math.fround(Number(value))) },
};

export function numberRange(type: string, format: string | undefined): NumberRange | undefined {
  return RANGES[`${type} ${format}`] ?? (type === "integer" ? RANGES.integer : undefined);
}
