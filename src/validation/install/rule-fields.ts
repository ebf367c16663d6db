import type { CrdSchema, ValidationRule } from "../../core/index.js";
import { isFailure } from "../../formats/index.js";
import { isBlank } from "../expressions/rule.js";
import { findField } from "../schema/find-field.js";
import { blocksStructuralForm } from "./keywords.js";
import type { CrdSite } from "./site.js";
import { type Subschema, treeOf } from "./subschemas.js";

const REASONS = ["FieldValueDuplicate", "FieldValueForbidden", "FieldValueInvalid", "FieldValueRequired"];
const LINE_BREAK = /[\n\r]/;

function hasInnerLineBreak(text = ""): boolean {
  return text.split(LINE_BREAK).filter((line) => !isBlank(line)).length > 1;
}

export function rulesOf({ schema, site }: Subschema): { rule: Partial<ValidationRule>; site: CrdSite }[] {
  const rules = schema["x-kubernetes-validations"] ?? [];
  return rules.map((rule, index) => ({ rule, site: site.child("x-kubernetes-validations").index(index) }));
}

/** All that can be said of a node's rules without compiling them. */
export function checkRuleFields(node: Subschema): void {
  for (const { rule, site } of rulesOf(node)) {
    const { messageExpression, reason, fieldPath } = rule;
    checkRuleAndMessage(rule, site);
    if (messageExpression && isBlank(messageExpression)) {
      site.child("messageExpression").required("messageExpression must be non-empty if specified");
    }
    if (reason !== undefined && !REASONS.includes(reason)) site.child("reason").notSupported(reason, REASONS);
    if (!fieldPath) continue;
    if (isBlank(fieldPath)) refuse(site, "fieldPath", fieldPath, "must be non-empty if specified");
    if (LINE_BREAK.test(fieldPath)) refuse(site, "fieldPath", fieldPath, "must not contain line breaks");
    const isLost = isFailure(findField(fieldPath, node.schema as CrdSchema, "names"));
    if (isLost && !treeOf(node).some(({ schema }) => blocksStructuralForm(schema))) {
      refuse(site, "fieldPath", fieldPath, "must be a valid path");
    }
  }
}

function checkRuleAndMessage({ rule, message = "" }: Partial<ValidationRule>, site: CrdSite): void {
  if (isBlank(rule)) site.child("rule").required("rule is not specified");
  else if (message && isBlank(message)) refuse(site, "message", message, "must be non-empty if specified");
  else if (hasInnerLineBreak(message)) refuse(site, "message", message, "must not contain line breaks");
  else if (hasInnerLineBreak(rule) && !message) {
    site.child("message").required("message must be specified if rule contains line breaks");
  }
}

function refuse(rule: CrdSite, field: string, value: string, detail: string): void {
  rule.child(field).invalid(value, rule.has.terseErrors ? detail : `${field} ${detail}`);
}
