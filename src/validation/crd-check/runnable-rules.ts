import { setOwn } from "../../core/json.js";
import type { CrdSchema } from "../../core/manifest.js";
import { hasCelType } from "../expressions/index.js";
import type { ServerVersion } from "../versions.js";
import { compileRule, type RuleScope } from "./compile-rule.js";
import { itemsOf, type Rule, type Schema } from "./decoded.js";
import { isBlank, leadsToField } from "./rule-fields.js";
import { childrenIn, isResource, type Subschema } from "./subschemas.js";

/**
 * The server runs rules on defaults before it has checked them, with the libraries of a stored CRD. This copy of a
 * schema has only rules that compile: one that does not becomes a rule that fails with the server's complaint.
 */
export function withRunnableRules(node: Subschema, version: ServerVersion, isTop = true): Schema {
  const copy: Schema = { ...node.schema, items: itemsOf(node.schema), properties: node.schema.properties && {} };
  for (const child of childrenIn(node, "property", "items", "values")) {
    const schema = withRunnableRules(child, version, false);
    if (child.role === "items") copy.items = schema;
    else if (child.role === "values") copy.additionalProperties = schema;
    else setOwn(copy.properties ?? {}, child.name ?? "", schema);
  }
  const rules = node.schema["x-kubernetes-validations"] ?? [];
  if (rules.length === 0) return copy;

  const scope: RuleScope = {
    schema: node.schema as CrdSchema,
    isResourceRoot: isResource(node),
    version,
    isNew: false,
  };
  if (hasCelType(scope.schema, scope.isResourceRoot)) {
    copy["x-kubernetes-validations"] = rules
      .filter(({ rule }) => !isBlank(rule))
      .map((rule) => runnable(rule, node, scope));
  } else {
    const complaint = "rule compiler initialization error: failed to convert to declType for CEL validation rules";
    copy["x-kubernetes-validations"] = isTop ? [failingWith(complaint)] : [];
  }
  return copy;
}

function runnable(rule: Rule, node: Subschema, scope: RuleScope): Rule {
  const { condition, message } = compileRule(rule, scope);
  if ("error" in condition) return failingWith(`rule compile error: ${condition.error}`);
  const hasMessage = message !== undefined && !("error" in message);
  return {
    ...rule,
    messageExpression: hasMessage ? rule.messageExpression : undefined,
    // The server gives up on a rule's path at a faulty messageExpression.
    fieldPath: (hasMessage || !message) && leadsToField(rule.fieldPath ?? "", node) ? rule.fieldPath : undefined,
  };
}

function failingWith(message: string): Rule {
  return { rule: "false", message };
}
