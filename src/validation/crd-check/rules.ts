import { getOwn } from "../../core/json.js";
import type { CrdSchema } from "../../core/manifest.js";
import { hasCelType } from "../expressions/index.js";
import type { ServerVersion } from "../versions.js";
import { compileRule, type RuleScope } from "./compile-rule.js";
import type { CostLedger } from "./cost.js";
import type { Schema } from "./decoded.js";
import { RULE } from "./go-types.js";
import { rulesOf } from "./rule-fields.js";
import { isResource, isResourceField, lineageOf, type Subschema } from "./subschemas.js";

export const NO_CEL_TYPE =
  "internal error: failed to construct type information for x-kubernetes-validations rules: unable to convert structural schema to CEL declarations";

const STRING: Schema = { type: "string" };
const IMPLICIT_METADATA: Schema = { type: "object", properties: { name: STRING, generateName: STRING } };

/** Compiles a node's rules as those of a new CRD, and enters their estimated costs in the ledger. */
export function checkCompiledRules(node: Subschema, version: ServerVersion, ledger: CostLedger): void {
  if (!lineageOf(node).every((step) => hasCelType(typeOfSelf(step), isResource(step)))) {
    node.site.child("x-kubernetes-validations").internal(NO_CEL_TYPE);
    return;
  }
  const scope: RuleScope = { schema: typeOfSelf(node), isResourceRoot: isResource(node), version, isNew: true };
  for (const { rule, site } of rulesOf(node)) {
    const { condition, message, usesOldSelf } = compileRule(rule, scope);
    for (const [part, outcome] of [
      ["rule", condition],
      ["messageExpression", message],
    ] as const) {
      if (outcome && "error" in outcome) site.child(part).invalidAs(RULE, rule, outcome.error);
      else if (outcome)
        ledger.enter({ part, source: rule[part] ?? "", expression: outcome, node, scope, site: site.child(part) });
    }
    const barrier = usesOldSelf ? uncorrelatableAncestor(node) : undefined;
    if (barrier) {
      const detail = `oldSelf cannot be used on the uncorrelatable portion of the schema within ${barrier.site.field}`;
      site.child("rule").invalid(rule.rule ?? "", detail);
    }
    if (!usesOldSelf && rule.optionalOldSelf !== undefined) {
      site.child("optionalOldSelf").invalid(rule.optionalOldSelf, "may not be set if oldSelf is not used in rule");
    }
  }
}

/** The outermost list or map above a node in which an old value cannot be matched with a new one. */
function uncorrelatableAncestor(node: Subschema): Subschema | undefined {
  return lineageOf(node).find(({ role, parent }) => {
    const { "x-kubernetes-list-type": listType, "x-kubernetes-map-type": mapType = "granular" } = parent?.schema ?? {};
    return role === "items" ? listType !== "map" : role === "property" && !["granular", "atomic"].includes(mapType);
  })?.parent;
}

/** Unless a resource declares all of its implicit fields, rules see the server's own declarations of them. */
function typeOfSelf(node: Subschema): CrdSchema {
  const { name = "", parent } = node;
  const isReplaced = (field?: Subschema) => field && isResourceField(field) && !declaresImplicitFields(field.parent);
  if (isReplaced(node)) return (name === "metadata" ? IMPLICIT_METADATA : STRING) as CrdSchema;
  const implicit =
    parent?.name === "metadata" && isReplaced(parent) && getOwn(IMPLICIT_METADATA.properties ?? {}, name);
  return (implicit || node.schema) as CrdSchema;
}

function declaresImplicitFields(resource: Subschema | undefined): boolean {
  const { apiVersion, kind, metadata } = resource?.schema.properties ?? {};
  const { name, generateName } = metadata?.properties ?? {};
  return [apiVersion, kind, name, generateName].every((field) => field?.type === "string");
}
