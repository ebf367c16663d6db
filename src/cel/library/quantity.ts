import {
  addQuantities,
  compareQuantities,
  formatQuantity,
  integerQuantity,
  isFailure,
  parseQuantity,
  type Quantity,
  quantityToFloat,
  quantityToInteger,
  subtractQuantities,
} from "../../formats/index.js";
import { type FunctionDeclaration, func, type Library, method } from "../declarations.js";
import { BOOL, DOUBLE, INT, STRING, Type } from "../types.js";
import {
  CelError,
  Double,
  type Int,
  NO_SUCH_OVERLOAD,
  OpaqueValue,
  type Outcome,
  toInt,
  type Value,
} from "../values.js";
import { orderingMethods, SCANNING } from "./common.js";

const QUANTITY_TYPE = new Type("object", "kubernetes.Quantity");

class QuantityValue extends OpaqueValue {
  readonly type = QUANTITY_TYPE;

  /** The server changes some quantities in place, which shows when a macro's variable is read again. */
  constructor(
    private readonly cell: { quantity: Quantity },
    private readonly isComputed = false,
  ) {
    super();
  }

  get quantity(): Quantity {
    return this.cell.quantity;
  }

  override describeInGo(): string {
    return `(*resource.Quantity)${formatQuantity(this.quantity)}`;
  }

  /** Comparing a quantity with one that is not compact leaves it not compact. */
  compare(other: QuantityValue): number {
    if (!other.quantity.compact) this.cell.quantity = { ...this.quantity, compact: false };
    return compareQuantities(this.quantity, other.quantity);
  }

  /** A receiver that is not compact shares its digits with the result. */
  derive(result: Quantity): QuantityValue {
    if (this.quantity.compact) return new QuantityValue({ quantity: result }, true);
    this.cell.quantity = result;
    return new QuantityValue(this.cell, true);
  }

  /** The server fails to recognise the result of `add` or `sub` on the right of `==`. */
  equals(other: Value): boolean | CelError {
    if (!(other instanceof QuantityValue) || other.isComputed) return NO_SUCH_OVERLOAD;
    return this.compare(other) === 0;
  }
}

function toQuantity(text: string): Outcome {
  const quantity = parseQuantity(text);
  return isFailure(quantity) ? new CelError(quantity.error) : new QuantityValue({ quantity });
}

function asInteger(quantity: Quantity): Outcome {
  const integer = quantityToInteger(quantity);
  return integer === undefined ? new CelError("cannot convert value to integer") : toInt(integer);
}

function sign({ quantity: { digits } }: QuantityValue): number {
  return Math.sign(Number(digits));
}

function accessor(name: string, result: Type, read: (quantity: Quantity) => Outcome): FunctionDeclaration {
  return { name, overloads: [method([QUANTITY_TYPE], result, ({ quantity }: QuantityValue) => read(quantity))] };
}

function arithmetic(name: string, operate: (a: Quantity, b: Quantity) => Quantity): FunctionDeclaration {
  const run = (a: QuantityValue, b: QuantityValue | Int) =>
    a.derive(operate(a.quantity, b instanceof QuantityValue ? b.quantity : integerQuantity(BigInt(b))));
  return { name, overloads: [QUANTITY_TYPE, INT].map((type) => method([QUANTITY_TYPE, type], QUANTITY_TYPE, run)) };
}

export const quantityLibrary: Library = {
  functions: [
    { name: "quantity", overloads: [func([STRING], QUANTITY_TYPE, toQuantity)], ...SCANNING },
    {
      name: "isQuantity",
      overloads: [func([STRING], BOOL, (text: string) => !isFailure(parseQuantity(text)))],
      ...SCANNING,
    },
    // Kubernetes documents a method, but declares a function.
    { name: "sign", overloads: [func([QUANTITY_TYPE], INT, sign)] },
    accessor("isInteger", BOOL, (quantity) => quantityToInteger(quantity) !== undefined),
    accessor("asInteger", INT, asInteger),
    accessor("asApproximateFloat", DOUBLE, (quantity) => new Double(quantityToFloat(quantity))),
    arithmetic("add", addQuantities),
    arithmetic("sub", subtractQuantities),
    ...orderingMethods<QuantityValue>(QUANTITY_TYPE, (a, b) => a.compare(b)),
  ],
};
