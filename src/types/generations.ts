import { type NumberOptions, Type } from "../schema/index.js";

/** A generation that an update cannot lower. By default it is an int64 that counts from 1. */
export function risingGeneration(message: string, options: NumberOptions) {
  return Type.Integer({ format: "int64", minimum: 1, ...options, rules: [{ rule: "self >= oldSelf", message }] });
}
