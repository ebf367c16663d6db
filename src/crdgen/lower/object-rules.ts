import type { ValidationRule } from "../../core/index.js";
import type { FieldGroup } from "../../schema/definition.js";
import { fieldPathOf, hasField } from "./rule-text.js";
import type { DefinitionSite } from "./site.js";

const COMPARISONS = { exactly: "==", "at most": "<=", "at least": ">=" } as const;

/** The rule for a group, over those of its fields that `exist`. */
export function fieldGroupRule(group: FieldGroup, exist: readonly string[], site: DefinitionSite): ValidationRule[] {
  const fields = group.fields.filter((name) => exist.includes(name));
  if (fields.length < (group.count === "at most" ? 2 : 1)) return [];
  // A sum costs less in the server's estimate than a filter over a list.
  const count = fields.map((name) => `(${hasField(name, site)} ? 1 : 0)`).join(" + ");
  const verb = group.count === "at most" ? "may" : "must";
  const message = group.message ?? `${group.count} one of ${fields.join(", ")} ${verb} be set`;
  return [{ rule: `${count} ${COMPARISONS[group.count]} 1`, message }];
}

export function requiredOnceSetRule(name: string, message: string | undefined, site: DefinitionSite): ValidationRule {
  return {
    rule: `!${hasField(name, site, "oldSelf")} || ${hasField(name, site)}`,
    message: message ?? "cannot be removed once set",
    fieldPath: fieldPathOf(name),
  };
}
