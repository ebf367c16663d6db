import type { FieldError } from "../../core/index.js";
import { ErrorFactory } from "../go/field-error.js";
import type { ConstraintObserver } from "../request/options.js";
import type { Behaviours } from "../versions.js";

/** What the passes over one object share: whose words to use, and what they have found so far. */
export class Review {
  readonly errors: FieldError[] = [];
  readonly warnings: string[] = [];
  readonly make: ErrorFactory;

  constructor(
    readonly has: Behaviours,
    readonly observer?: ConstraintObserver,
  ) {
    this.make = new ErrorFactory(has);
  }

  add(error: FieldError): void {
    this.errors.push(error);
  }
}
