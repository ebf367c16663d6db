import { type FieldError, formatPath, type Path, type Warning } from "../../core/index.js";
import { quote } from "../../formats/index.js";
import { distinctErrors } from "../go/field-error.js";
import type { DecodedStruct } from "../go/struct-decode.js";
import { DecodeError } from "../go/wire-value.js";
import { Review } from "../passes/review.js";
import { deliveredWarnings } from "../passes/warnings.js";
import { hasUnknownFormat } from "../schema/keywords.js";
import type { ServerVersion } from "../versions.js";
import type { Crd } from "./decoded.js";
import { checkApproval, checkCrdMetadata } from "./metadata.js";
import { readCrd } from "./read-crd.js";
import { CrdSite } from "./site.js";
import { type CheckedSchema, checkSpec } from "./spec.js";
import { treeOf } from "./subschemas.js";
import { checkStoredVersions } from "./versions.js";

const MAX_UNKNOWN_FIELDS = 100;

/** The server's answer, and what we learnt on the way to it. */
export interface Inspection {
  errors: FieldError[];
  warnings: Warning[];
  schemas: CheckedSchema[];
}

export function inspectCrd(manifest: unknown, version: ServerVersion): Inspection {
  let decoded: DecodedStruct<Crd>;
  try {
    decoded = readCrd(manifest);
  } catch (error) {
    if (error instanceof DecodeError) return { errors: [error.toFieldError()], warnings: [], schemas: [] };
    throw error;
  }
  const review = new Review(version.has);
  const schemas = checkDecoded(decoded.value, new CrdSite(review), version);
  const warnings = [
    ...unknownFieldWarnings(decoded.unknownFields),
    ...review.warnings,
    ...(version.has.formatWarnings && review.errors.length === 0
      ? schemas.flatMap((schema) => formatWarnings(schema, version))
      : []),
  ];
  return { errors: distinctErrors(review.errors), warnings: deliveredWarnings(warnings), schemas };
}

function checkDecoded(crd: Crd, site: CrdSite, version: ServerVersion): CheckedSchema[] {
  const { spec = {} } = crd;
  checkCrdMetadata(crd, site.review);
  const schemas = checkSpec(spec, site.child("spec"), version);
  checkStoredVersions(spec.versions ?? [], site);
  checkApproval(crd, site);
  if (spec.preserveUnknownFields) {
    const detail =
      "cannot set to true, set x-kubernetes-preserve-unknown-fields to true in spec.versions[*].schema instead";
    site.child("spec").child("preserveUnknownFields").invalid(true, detail);
  }
  return schemas;
}

function unknownFieldWarnings(paths: Path[]): Warning[] {
  return paths
    .slice(0, MAX_UNKNOWN_FIELDS)
    .map((path) => ({ reason: "UnknownField", message: `unknown field ${quote(formatPath(path))}`, path }));
}

function formatWarnings({ ledger }: CheckedSchema, { has }: ServerVersion): Warning[] {
  return treeOf(ledger.root)
    .filter(({ schema }) => hasUnknownFormat(schema, has))
    .map(({ schema: { format = "" }, site }) => ({
      reason: "UnknownFormat",
      message: `unrecognized format ${quote(format)}`,
      path: site.child("format").path,
    }));
}
