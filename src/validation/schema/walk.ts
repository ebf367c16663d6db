import { isObject, type Json, type Path } from "../../core/index.js";
import type { SchemaNode } from "./schema-node.js";

/** The `path` is reused as the walk goes on: copy it to keep it. */
export type Visitor = (value: Json, node: SchemaNode, path: Path) => void;

/** Visits a value and all within it, parents first, but only where `wanted` holds for the schema. */
export function walk(value: Json, root: SchemaNode, wanted: (node: SchemaNode) => boolean, visit: Visitor): void {
  const path: Path = [];
  const enter = (step: string | number, child: Json, node: SchemaNode) => {
    path.push(step);
    descend(child, node);
    path.pop();
  };
  const descend = (current: Json, node: SchemaNode): void => {
    visit(current, node, path);
    if (Array.isArray(current)) {
      const { items } = node;
      if (items && wanted(items))
        for (let index = 0; index < current.length; index++) enter(index, current[index] ?? null, items);
    } else if (isObject(current)) {
      for (const key in current) {
        const member = node.member(key);
        if (member && wanted(member)) enter(key, current[key] ?? null, member);
      }
    }
  };
  if (wanted(root)) descend(value, root);
}
