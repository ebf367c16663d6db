import { messageOf } from "../../core/index.js";
import { compileRegex } from "../../formats/index.js";
import type { Subschema } from "./subschemas.js";

export function checkPattern({ schema: { pattern }, site }: Subschema): void {
  if (!pattern) return;
  try {
    compileRegex(pattern, site.has);
  } catch (error) {
    site.child("pattern").invalid(pattern, `must be a valid regular expression, but isn't: ${messageOf(error)}`);
  }
}
