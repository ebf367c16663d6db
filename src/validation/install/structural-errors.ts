import type { FieldError } from "../../core/index.js";
import { SCHEMA } from "../go/crd-types.js";
import { distinctErrors } from "../go/field-error.js";
import { decode } from "../go/struct-decode.js";
import { DecodeError, toWireValue } from "../go/wire-value.js";
import { Review } from "../passes/review.js";
import type { ServerVersion } from "../versions.js";
import type { Schema } from "./decoded.js";
import { checkRestrictedKeywords, checkSupportedKeywords, checkTypeName } from "./keywords.js";
import { checkListAndMapTypes } from "./list-types.js";
import { CrdSite } from "./site.js";
import { checkStructural } from "./structural.js";
import { type Subschema, treeOf } from "./subschemas.js";

/**
 * The faults that leave an `openAPIV3Schema` without a meaning: keywords that are wrongly typed or unsupported, a
 * shape that is not structural, broken list types. It compiles nothing. Paths start at the schema.
 */
export function structuralErrors(input: unknown, version: ServerVersion): FieldError[] {
  let schema: Schema;
  try {
    schema = decode<Schema>(toWireValue(input), SCHEMA).value;
  } catch (error) {
    if (error instanceof DecodeError) return [error.toFieldError()];
    throw error;
  }
  const review = new Review(version.has);
  const root: Subschema = { schema, site: new CrdSite({ review }, "openAPIV3Schema"), role: "root" };
  for (const node of treeOf(root)) {
    for (const check of [checkTypeName, checkSupportedKeywords, checkRestrictedKeywords, checkListAndMapTypes]) {
      check(node.schema, node.site);
    }
  }
  if (review.errors.length === 0) checkStructural(root);
  return distinctErrors(review.errors);
}
