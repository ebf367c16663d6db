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
import { type LegacyFault, ReplacedCrd } from "./replaced-crd.js";
import { CrdSite } from "./site.js";
import { type CheckedSchema, checkSpec, checkSpecChange } from "./spec.js";
import { type Subschema, treeOf } from "./subschemas.js";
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
    decoded = readCrd(manifest, version.has);
  } catch (error) {
    if (error instanceof DecodeError) return { errors: [error.toFieldError()], warnings: [], schemas: [] };
    throw error;
  }
  const review = new Review(version.has);
  checkCrdMetadata(decoded.value, review);
  const schemas = checkCrdContent(decoded.value, undefined, review, version);
  const warnings = deliveredWarnings([...unknownFieldWarnings(decoded.unknownFields), ...review.warnings]);
  return { errors: distinctErrors(review.errors), warnings, schemas };
}

/** Checks all but the metadata of a new CRD, or of one that replaces `old`. */
export function checkCrdContent(
  crd: Crd,
  old: Crd | undefined,
  review: Review,
  version: ServerVersion,
): CheckedSchema[] {
  const { spec = {} } = crd;
  const stored = old && new ReplacedCrd(old, (held) => legacyFaultsOf(held, version));
  const site = new CrdSite({ review, stored });
  const schemas = checkSpec(spec, site.child("spec"), version);
  if (old) checkSpecChange(spec, old, site.child("spec"));
  checkStoredVersions(crd, site);
  checkApproval(crd, site);
  if (spec.preserveUnknownFields && !old?.spec?.preserveUnknownFields) {
    const detail =
      "cannot set to true, set x-kubernetes-preserve-unknown-fields to true in spec.versions[*].schema instead";
    site.child("spec").child("preserveUnknownFields").invalid(true, detail);
  }
  if (version.has.formatWarnings && review.errors.length === 0) warnOfNewFormats(schemas, site);
  return schemas;
}

function legacyFaultsOf({ spec = {} }: Crd, version: ServerVersion): Set<LegacyFault> {
  const legacyFaults = new Set<LegacyFault>();
  checkSpec(spec, new CrdSite({ review: new Review(version.has), legacyFaults }), version);
  return legacyFaults;
}

function unknownFieldWarnings(paths: Path[]): Warning[] {
  return paths
    .slice(0, MAX_UNKNOWN_FIELDS)
    .map((path) => ({ reason: "UnknownField", message: `unknown field ${quote(formatPath(path))}`, path }));
}

function warnOfNewFormats(schemas: CheckedSchema[], site: CrdSite): void {
  const withUnknownFormat = (root: Subschema) =>
    treeOf(root).filter(({ schema }) => hasUnknownFormat(schema, site.has));
  const inherited = (site.context.stored?.crd.spec?.versions ?? [])
    .flatMap(({ schema }) => withUnknownFormat({ schema: schema?.openAPIV3Schema ?? {}, site, role: "root" }))
    .map(({ schema }) => schema.format);
  for (const node of schemas.flatMap(({ ledger }) => withUnknownFormat(ledger.root))) {
    const { format = "" } = node.schema;
    if (inherited.includes(format)) continue;
    const { path } = node.site.child("format");
    site.review.warnings.push({ reason: "UnknownFormat", message: `unrecognized format ${quote(format)}`, path });
  }
}
