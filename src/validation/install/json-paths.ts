import type { PrinterColumn, ScaleSubresource } from "../../core/index.js";
import type { CrdSite } from "./site.js";

const COLUMN_TYPES = ["boolean", "date", "integer", "number", "string"];
const COLUMN_FORMATS = ["byte", "date", "date-time", "double", "float", "int32", "int64", "password"];

export function checkPrinterColumn({ name, type, format, jsonPath }: Partial<PrinterColumn>, site: CrdSite): void {
  if (!name) site.child("name").required();
  if (!type) site.child("type").required(`must be one of ${COLUMN_TYPES}`);
  else if (!COLUMN_TYPES.includes(type)) site.child("type").invalid(type, `must be one of ${COLUMN_TYPES}`);
  if (format && !COLUMN_FORMATS.includes(format))
    site.child("format").invalid(format, `must be one of ${COLUMN_FORMATS}`);
  checkJsonPath(jsonPath, site.child("JSONPath", ["jsonPath"]));
}

export function checkScale(scale: Partial<ScaleSubresource>, site: CrdSite): void {
  checkJsonPath(scale.specReplicasPath, site.child("specReplicasPath"), [".spec"]);
  checkJsonPath(scale.statusReplicasPath, site.child("statusReplicasPath"), [".status"]);
  if (scale.labelSelectorPath)
    checkJsonPath(scale.labelSelectorPath, site.child("labelSelectorPath"), [".spec", ".status"]);
}

/** The server looks no further than a path's beginning. */
function checkJsonPath(path: string | undefined, site: CrdSite, roots?: string[]): void {
  if (!path) site.required();
  else if (!path.startsWith(".")) site.invalid(path, "must be a simple json path starting with .");
  else if (roots && !roots.some((root) => path.startsWith(`${root}.`))) {
    site.invalid(path, `should be a json path under ${roots.length > 1 ? "either " : ""}${roots.join(" or ")}`);
  }
}
