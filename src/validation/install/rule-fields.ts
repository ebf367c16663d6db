import { isFailure } from "../../formats/index.js";
import type { Rule } from "./decoded.js";
import { findField } from "./field-path.js";
import { blocksStructuralForm } from "./keywords.js";
import type { Site } from "./site.js";
import { type Subschema, treeOf } from "./subschemas.js";

const REASONS = ["FieldValueDuplicate", "FieldValueForbidden", "FieldValueInvalid", "FieldValueRequired"];
const LINE_BREAK = /[\n\r]/;
const NOT_SPACE = /\P{White_Space}/u;

export function isBlank(text = ""): boolean {
  return !NOT_SPACE.test(text);
}

function hasInnerLineBreak(text = ""): boolean {
  return text.split(LINE_BREAK).filter((line) => !isBlank(line)).length > 1;
}

export function rulesOf({ schema, site }: Subschema): { rule: Rule; site: Site }[] {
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
    if (!leadsToField(fieldPath, node) && !treeOf(node).some(({ schema }) => blocksStructuralForm(schema))) {
      refuse(site, "fieldPath", fieldPath, "must be a valid path");
    }
  }
}

export function leadsToField(fieldPath: string, { schema }: Subschema): boolean {
  return !isFailure(findField(fieldPath, schema, { brackets: true }));
}

function checkRuleAndMessage({ rule, message = "" }: Rule, site: Site): void {
  if (isBlank(rule)) site.child("rule").required("rule is not specified");
  else if (message && isBlank(message)) refuse(site, "message", message, "must be non-empty if specified");
  else if (hasInnerLineBreak(message)) refuse(site, "message", message, "must not contain line breaks");
  else if (hasInnerLineBreak(rule) && !message) {
    site.child("message").required("message must be specified if rule contains line breaks");
  }
}

function refuse(rule: Site, field: string, value: string, detail: string): void {
  rule.child(field).invalid(value, rule.has.terseErrors ? detail : `${field} ${detail}`);
}
