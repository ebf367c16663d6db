import { getOwn } from "../../core/index.js";
import { itemsOf, type Schema } from "./decoded.js";
import { vanishesFromStructuralForm } from "./keywords.js";
import type { CrdSite } from "./site.js";
import { childrenIn, childrenOf, type Subschema } from "./subschemas.js";

/** What may not stand inside `allOf`, `anyOf`, `oneOf` and `not`, and what the server says it must be instead. */
const STRUCTURAL_KEYWORDS = {
  type: "empty",
  title: "empty",
  description: "empty",
  default: "undefined",
  nullable: "false",
  additionalProperties: "undefined",
  "x-kubernetes-preserve-unknown-fields": "false",
  "x-kubernetes-embedded-resource": "false",
  "x-kubernetes-int-or-string": "false",
  "x-kubernetes-list-type": "undefined",
  "x-kubernetes-list-map-keys": "empty",
  "x-kubernetes-map-type": "undefined",
  "x-kubernetes-validations": "empty",
} as const;

/** Junctors may restrict values, but not describe them. The one exception spells out "integer or string". */
export function checkJunctorBranches(node: Subschema, checkValueKeywords: (node: Subschema) => void): void {
  const { anyOf, allOf } = node.schema;
  const exempt = [anyOf, allOf?.[0]?.anyOf].filter((branches) => isIntOrString(branches, node.site)).flat();
  const visit = (branch: Subschema): void => {
    if (exempt.includes(branch.schema)) return;
    checkBranch(branch);
    checkValueKeywords(branch);
    for (const child of childrenIn(branch, "junctor", "property", "items")) visit(child);
  };
  for (const branch of childrenIn(node, "junctor")) visit(branch);
}

function isIntOrString(anyOf: Schema[] | undefined, { has }: CrdSite): boolean {
  const saysOnly = (type: string, { type: actual, properties, additionalProperties, ...rest }: Schema = {}) =>
    actual === type &&
    !properties &&
    !additionalProperties &&
    Object.entries(rest).every((entry) => vanishesFromStructuralForm(...entry, has));
  return anyOf?.length === 2 && saysOnly("integer", anyOf[0]) && saysOnly("string", anyOf[1]);
}

function checkBranch({ schema, site }: Subschema): void {
  for (const [keyword, neutral] of Object.entries(STRUCTURAL_KEYWORDS)) {
    const value = schema[keyword as keyof typeof STRUCTURAL_KEYWORDS];
    const isNeutral = neutral === "empty" && Array.isArray(value) ? value.length === 0 : value === undefined;
    // Here the server overlooks `additionalProperties: false`.
    if (isNeutral || (keyword === "additionalProperties" && value === false)) continue;
    site.child(keyword).forbidden(`must be ${neutral} to be structural`);
  }
  if (schema.properties?.metadata) site.property("metadata").forbidden("must not be specified in a nested context");
}

/** Whatever a node's junctors restrict must also be declared outside of them. */
export function checkCompleteness(node: Subschema): void {
  for (const branch of childrenIn(node, "junctor")) checkDeclared(branch, node.schema, node.site);
}

function checkDeclared(branch: Subschema, declared: Schema | undefined, site: CrdSite): void {
  if (!declared) {
    site.required(`because it is defined in ${branch.site.field}`);
    return;
  }
  for (const child of childrenOf(branch)) {
    const { role, name = "" } = child;
    if (role === "junctor") checkDeclared(child, declared, site);
    if (role === "items") checkDeclared(child, itemsOf(declared), site.child("items"));
    if (role === "property") checkDeclared(child, getOwn(declared.properties ?? {}, name), site.property(name));
  }
}
