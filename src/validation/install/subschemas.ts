import { isResourceField } from "../../core/index.js";
import { itemsOf, type Schema } from "./decoded.js";
import type { CrdSite } from "./site.js";

/** How a schema relates to the one that holds it. */
export type Role = "root" | "property" | "items" | "values" | "junctor" | "unsupported";

/** A schema, and where it stands in its tree. */
export interface Subschema {
  readonly schema: Schema;
  readonly site: CrdSite;
  readonly role: Role;
  readonly parent?: Subschema;
  /** A property's name. */
  readonly name?: string;
}

/** The schemas directly inside a node, in the order in which the server reports on them. */
export function childrenOf(parent: Subschema): Subschema[] {
  const { schema, site } = parent;
  const children: Subschema[] = [];
  const add = (role: Role, child: Schema, at: CrdSite, name?: string) =>
    children.push({ schema: child, site: at, role, parent, name });
  const addList = (role: Role, keyword: string, list: Schema[] = []) => {
    for (const [index, child] of list.entries()) add(role, child, site.child(keyword).index(index));
  };
  const addMap = (keyword: "definitions" | "dependencies") => {
    for (const [name, child] of Object.entries(schema[keyword] ?? {})) {
      if (!Array.isArray(child)) add("unsupported", child, site.child(keyword).key(name));
    }
  };

  const [values, items] = [schema.additionalProperties, itemsOf(schema)];
  if (typeof values === "object") add("values", values, site.child("additionalProperties"));
  for (const [name, child] of Object.entries(schema.properties ?? {}))
    add("property", child, site.property(name), name);
  if (schema.not) add("junctor", schema.not, site.child("not"));
  for (const junctor of ["allOf", "oneOf", "anyOf"] as const) addList("junctor", junctor, schema[junctor]);
  addMap("definitions");
  if (items) add("items", items, site.child("items"));
  if (Array.isArray(schema.items)) addList("unsupported", "items", schema.items);
  addMap("dependencies");
  return children;
}

export function childrenIn(parent: Subschema, ...roles: Role[]): Subschema[] {
  return childrenOf(parent).filter(({ role }) => roles.includes(role));
}

/** A node and all below it, parents first. */
export function treeOf(top: Subschema): Subschema[] {
  const nodes: Subschema[] = [];
  const visit = (node: Subschema) => {
    nodes.push(node);
    for (const child of childrenOf(node)) visit(child);
  };
  visit(top);
  return nodes;
}

/** The way from the root down to a node, both included. */
export function lineageOf(node: Subschema): Subschema[] {
  const lineage: Subschema[] = [];
  for (let step: Subschema | undefined = node; step; step = step.parent) lineage.push(step);
  return lineage.reverse();
}

/** Whether the node describes a whole Kubernetes object. */
export function isResource({ role, schema }: Subschema): boolean {
  return role === "root" || schema["x-kubernetes-embedded-resource"] === true;
}

/** Whether the node is a resource's `apiVersion`, `kind` or `metadata`. */
export function isOwnedByServer({ name, parent }: Subschema): boolean {
  return name !== undefined && isResourceField(name) && parent !== undefined && isResource(parent);
}
