import { didYouMean } from "../../core/did-you-mean.js";
import { InputError, type Warning } from "../../core/index.js";
import { findInputs } from "../../files/inputs.js";
import type { CheckedSchema } from "../../validation/index.js";
import {
  adviceOn,
  type CostEntry,
  costliestFirst,
  EXPRESSION_BUDGET,
  inspectCrd,
  type KubeVersion,
  knownFieldsAt,
  objectPathOf,
  SCHEMA_BUDGET,
  serverVersion,
  type UnboundedField,
  unboundedFields,
} from "../../validation/index.js";
import { Entry, entriesOf, type LocatedWarning, type ObjectResult } from "../results/index.js";

export interface CheckOptions {
  kubeVersion?: KubeVersion;
  exclude?: readonly string[];
  costs?: boolean;
}

/** A static estimate, and its share of the budget: above 1 the server refuses the CRD. */
export interface Cost {
  cost: number;
  share: number;
}

export interface ExpressionCost extends Cost {
  /** Where in an object the rule applies. */
  field: string;
  keyword: CostEntry["part"];
  expression: string;
  line: number;
  column: number;
  /** How many evaluations `cost` is for. */
  runs: number;
  unbounded: UnboundedField[];
}

export interface SchemaCost extends Cost {
  versions: string[];
  /** The costliest first. */
  rules: ExpressionCost[];
}

export interface CrdResult extends ObjectResult {
  costs?: SchemaCost[];
}

/** Checks every CRD in `paths`. It is an `InputError` if there is none, so that a wrong path cannot pass. */
export async function checkCrdFiles(paths: readonly string[], options: CheckOptions = {}): Promise<CrdResult[]> {
  const results: CrdResult[] = [];
  for (const input of await findInputs(paths, options.exclude)) {
    for (const entry of entriesOf(input)) {
      if (!(entry instanceof Entry)) results.push(entry);
      else if (entry.kind === "CustomResourceDefinition") results.push(checkEntry(entry, options));
    }
  }
  if (results.length === 0) throw new InputError(`no CRD found in ${paths.join(", ")}`);
  return results;
}

function checkEntry(entry: Entry, { kubeVersion, costs }: CheckOptions): CrdResult {
  if (entry.apiVersion === "") return entry.failed("MissingApiVersion", "apiVersion is not set");
  const inspection = inspectCrd(entry.value, serverVersion(kubeVersion));
  const { errors, warnings, ...result } = entry.judged(inspection.errors, []);
  return {
    ...result,
    errors: errors.map((error) => ({ ...error, hint: adviceOn(error, inspection) })),
    warnings: warnings.concat(inspection.warnings.map((warning) => locate(warning, entry))),
    costs: costs ? inspection.schemas.map((schema) => costOfSchema(schema, entry)) : undefined,
  };
}

function locate({ reason, message, path }: Warning, entry: Entry): LocatedWarning {
  const hint =
    reason === "UnknownField" ? didYouMean(String(path.at(-1)), knownFieldsAt(path.slice(0, -1))) : undefined;
  return { message, hint, ...entry.place(path) };
}

function against(budget: bigint, cost: bigint): Cost {
  return { cost: Number(cost), share: Number(cost) / Number(budget) };
}

function costOfSchema({ versions, ledger }: CheckedSchema, entry: Entry): SchemaCost {
  const rules = costliestFirst(ledger.entries).map((costed): ExpressionCost => {
    const { line, column } = entry.place(costed.site.path);
    return {
      field: objectPathOf(costed.node),
      keyword: costed.part,
      expression: costed.source,
      line,
      column,
      ...against(EXPRESSION_BUDGET, costed.cost),
      runs: Number(costed.runs),
      unbounded: unboundedFields(costed),
    };
  });
  return { versions, ...against(SCHEMA_BUDGET, ledger.total), rules };
}
