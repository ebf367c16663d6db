import { type CrdSchema, jsonEqual, walkSchema } from "../../core/index.js";
import type { RulePart } from "../expressions/rule.js";
import type { Crd, Version } from "./decoded.js";
import { comparable } from "./internal-form.js";

/** Faults that earlier releases let into storage. A CRD that has one of a kind may keep and add more of that kind. */
export type LegacyFault =
  "missingSchema" | "notStructural" | "typeName" | "unprunedDefault" | "setItems" | "listKeys" | "reviewVersions";

/** The CRD that an update replaces, as far as it excuses the new one. */
export class ReplacedCrd {
  private faults: ReadonlySet<LegacyFault> | undefined;
  private expressions: Set<string> | undefined;

  constructor(
    readonly crd: Crd,
    private readonly findFaults: (crd: Crd) => ReadonlySet<LegacyFault>,
  ) {}

  hasFault(fault: LegacyFault): boolean {
    this.faults ??= this.findFaults(this.crd);
    return this.faults.has(fault);
  }

  /** Such an expression may go on using the libraries that a new one cannot use yet. */
  hasExpression(part: RulePart, text: string | undefined): boolean {
    this.expressions ??= new Set(
      (this.crd.spec?.versions ?? [])
        .flatMap(({ schema }) => walkSchema((schema?.openAPIV3Schema ?? {}) as CrdSchema))
        .flatMap(({ schema }) => schema["x-kubernetes-validations"] ?? [])
        .flatMap(({ rule, messageExpression }) => [`rule ${rule}`, `messageExpression ${messageExpression}`]),
    );
    return this.expressions.has(`${part} ${text}`);
  }

  /** Whether it has a version of the same name, with the same schema or selectable fields. */
  hasSame(part: "schema" | "selectableFields", version: Version | undefined): boolean {
    const old = this.crd.spec?.versions?.find(({ name }) => name === version?.name);
    return !!old && !!version && jsonEqual(comparable(old)[part], comparable(version)[part]);
  }
}
