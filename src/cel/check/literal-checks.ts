import { childrenOf, type Item } from "../syntax/ast.js";
import type { Issue } from "../syntax/issues.js";
import { formatType, isSameType, type Type } from "../types.js";
import type { Typed, TypeNotes } from "./checker.js";

/** What Kubernetes asks of a well-typed expression: lists and maps of one type, and literal arguments that parse. */
export function checkLiterals(root: Typed): Issue[] {
  const issues: Issue[] = [];
  const visit = (node: Typed, mayMix: boolean): void => {
    // The arguments of `format` are the one place for a list of mixed types.
    for (const child of childrenOf(node)) visit(child, mayMix || (node.kind === "call" && node.name === "format"));
    if (node.kind === "call") {
      const issue = node.callee?.declaration.checkLiterals?.(node);
      if (issue) issues.push(issue);
    } else if (node.kind === "list" && !mayMix) {
      issues.push(...oddOnesOut(node.items).slice(0, 1));
    } else if (node.kind === "map" && !mayMix) {
      const keys = node.entries.map(({ key }) => ({ value: key, optional: false }));
      issues.push(...oddOnesOut(keys), ...oddOnesOut(node.entries));
    }
  };
  visit(root, false);
  return issues;
}

function contentType({ value, optional }: Item<TypeNotes>): Type {
  return optional ? value.type.parameter(0) : value.type;
}

function oddOnesOut(items: readonly Item<TypeNotes>[]): Issue[] {
  if (!items[0]) return [];
  const wanted = contentType(items[0]);
  return items
    .filter((item) => !isSameType(contentType(item), wanted))
    .map((item) => ({
      offset: item.value.offset,
      message: `expected type '${formatType(wanted)}' but found '${formatType(contentType(item))}'`,
    }));
}
