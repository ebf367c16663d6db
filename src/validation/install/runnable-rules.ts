import type { CrdSchema } from "../../core/index.js";
import { setOwn } from "../../core/index.js";
import { hasCelType } from "../expressions/index.js";
import type { ServerVersion } from "../versions.js";
import { compileRule, NO_DECLARED_TYPE, type RuleScope } from "./compile-rule.js";
import type { Rule, Schema } from "./decoded.js";
import { isBlank, leadsToField } from "./rule-fields.js";
import { childrenIn, isResource, type Subschema } from "./subschemas.js";

/**
 * The server runs rules on defaults before it has checked them, with the libraries of a stored CRD. This copy of a
 * schema has only rules that compile: one that does not becomes a rule that fails with the server's complaint.
 */
export function withRunnableRules(top: Subschema, version: ServerVersion): Schema {
  const copyOf = (node: Subschema, outerIsHidden: boolean): Schema => {
    const scope: RuleScope = {
      schema: node.schema as CrdSchema,
      isResourceRoot: isResource(node),
      version,
      isNew: false,
    };
    const hasType = hasCelType(scope.schema, scope.isResourceRoot);
    // No rule runs in or below a property that CEL has no type for.
    const isHidden = outerIsHidden || (!hasType && node !== top && node.role === "property");
    const rules = isHidden ? [] : (node.schema["x-kubernetes-validations"] ?? []);
    const copy: Schema = { ...node.schema, items: undefined, properties: node.schema.properties && {} };
    copy["x-kubernetes-validations"] = hasType
      ? rules.filter(({ rule }) => !isBlank(rule)).map((rule) => runnable(rule, node, scope))
      : rules.map(() => failingWith(`rule compiler initialization error: ${NO_DECLARED_TYPE}`));

    for (const child of childrenIn(node, "property", "items", "values")) {
      const schema = copyOf(child, isHidden);
      if (child.role === "items") copy.items = schema;
      else if (child.role === "values") copy.additionalProperties = schema;
      else setOwn(copy.properties ?? {}, child.name ?? "", schema);
    }
    return copy;
  };
  return copyOf(top, false);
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
