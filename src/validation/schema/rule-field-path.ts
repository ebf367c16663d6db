import { Place } from "../go/field-error.js";
import type { SchemaNode } from "./schema-node.js";

const STEP = /\.([^.[\]]+)|\['((?:\\.|[^'\\])*)'\]/gy;
const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/** Where a rule's `fieldPath`, such as `.limits['cpu']`, leads from the place of the rule. */
export function resolveFieldPath(place: Place, fieldPath: string, node: SchemaNode): Place {
  const steps = [...fieldPath.matchAll(STEP)].map(
    ([, name, quoted = ""]) => name ?? quoted.replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter),
  );
  // The server appends the whole relative path as one name, so a leading map key reads `field.[key]`.
  const relative = node.placeOf(steps);
  return steps.length > 0 ? new Place(place.child(relative.field).field, [...place.path, ...steps]) : place;
}
