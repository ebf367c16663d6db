import { type CrdSchema, getOwn, valuesOf } from "../../core/index.js";
import { type Failure, isFailure } from "../../formats/index.js";
import { hasCelType } from "../expressions/index.js";
import { visibleSchema } from "../expressions/resource-schema.js";
import { NO_DECLARED_TYPE, Rule, type RulePart, type RuleScope } from "../expressions/rule.js";
import { RULE } from "../go/crd-types.js";
import type { ServerVersion } from "../versions.js";
import type { CostLedger } from "./cost.js";
import { rulesOf } from "./rule-fields.js";
import { isResource, lineageOf, type Subschema } from "./subschemas.js";

const NO_CEL_TYPE =
  "internal error: failed to construct type information for x-kubernetes-validations rules: unable to convert structural schema to CEL declarations";

/** Compiles a node's rules as those of a new CRD, and enters their estimated costs in the ledger. */
export function checkCompiledRules(node: Subschema, version: ServerVersion, ledger: CostLedger): void {
  const schema = schemaOfSelf(node);
  if (isFailure(schema)) {
    node.site.child("x-kubernetes-validations").internal(schema.error);
    return;
  }
  const scope: RuleScope = { schema, isResourceRoot: isResource(node), version, isNew: true };
  for (const { rule, site } of rulesOf(node)) {
    const isStored = (part: RulePart) => site.context.stored?.hasExpression(part, rule[part]) ?? false;
    const { condition, message, usesOldSelf } = new Rule(rule, scope, isStored).compile();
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

/**
 * Below another rule, the server takes the type of `self` from that rule's. So it inherits the lack of a type, and
 * the implicit declarations of a resource's `apiVersion`, `kind` and `metadata`.
 */
function schemaOfSelf(node: Subschema): CrdSchema | Failure {
  const lineage = lineageOf(node);
  const outermost = lineage.findIndex(({ schema }) => schema["x-kubernetes-validations"]?.length);
  let schema: CrdSchema | undefined;
  for (const step of lineage.slice(outermost)) {
    schema = schema ? inheritedSchema(step, schema) : (step.schema as CrdSchema);
    if (!schema) return { error: NO_DECLARED_TYPE };
    if (!hasCelType(schema, isResource(step))) return { error: NO_CEL_TYPE };
  }
  return schema as CrdSchema;
}

/** Undefined for the `items` or `additionalProperties` of something that is neither a list nor a map. */
function inheritedSchema({ name, parent, schema }: Subschema, outer: CrdSchema): CrdSchema | undefined {
  if (name === undefined && outer["x-kubernetes-int-or-string"]) return undefined;
  if (name === undefined)
    return outer.type === "array" ? outer.items : outer.type === "object" ? valuesOf(outer) : undefined;
  return getOwn(visibleSchema(outer, parent && isResource(parent)).properties ?? {}, name) ?? (schema as CrdSchema);
}
