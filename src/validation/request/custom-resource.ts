import { getOwn, type JsonObject } from "../../core/index.js";
import { Place } from "../go/field-error.js";
import type { Metadata } from "../go/metadata-decode.js";
import { checkEmbeddedResources } from "../passes/embedded.js";
import { checkListTypes } from "../passes/list-types.js";
import { checkMetadata, checkMetadataChange, type NameRule, warnOfUnqualifiedFinalizers } from "../passes/metadata.js";
import { checkOpenApi } from "../passes/openapi.js";
import { Review } from "../passes/review.js";
import { checkRules, type RuleOptions } from "../passes/rules.js";
import { checkScaleSpec, checkScaleStatus } from "../passes/scale.js";
import type { Write } from "./kind-rules.js";

const STATUS = Place.root.child("status");

/** After an error of one of these kinds, rules might meet data that they were not written for. */
const BLOCKING_REASONS = new Set(
  ["NotSupported", "Required", "TooLong", "TooMany", "TypeInvalid"].map((reason) => `FieldValue${reason}`),
);

export function checkNewResource(write: Write, nameErrors: NameRule): void {
  const { review, resource, object } = write;
  const metadata = object.metadata as Metadata;
  if (hasRightType(write)) {
    checkMetadata(review, metadata, nameErrors);
    checkContent(write);
  }
  checkEmbeddedResources(review, object, resource.root);
  checkListTypes(review, object, resource.root);
  checkRulesUnlessBlocked(write, {});
  if (review.errors.length === 0) warnOfUnqualifiedFinalizers(review, metadata);
}

export function checkChangedResource(write: Write, old: JsonObject): void {
  const { review, resource, object } = write;
  const [metadata, oldMetadata] = [object.metadata as Metadata, old.metadata as Metadata];
  // The errors so far come from the generic part of the server, so they do not keep rules from running.
  const firstBlocking = review.errors.length;
  if (hasRightType(write)) {
    checkMetadataChange(review, metadata, oldMetadata);
    checkContent(write);
  }
  checkEmbeddedResources(review, object, resource.root);
  checkListTypesUnlessOldFails(write, old);
  checkRulesUnlessBlocked(write, { old, ratchet: true }, firstBlocking);
  if (review.errors.length === 0) warnOfUnqualifiedFinalizers(review, metadata, oldMetadata);
}

export function checkChangedStatus(write: Write, old: JsonObject): void {
  const { review, resource, object } = write;
  const ratchet = review.has.statusRatcheting;
  const firstBlocking = review.errors.length;
  checkMetadataChange(review, object.metadata as Metadata, old.metadata as Metadata);
  const status = getOwn(object, "status");
  const statusNode = resource.root.properties.get("status");
  if (statusNode && status !== undefined) {
    // A missing old status is null to the server, so an applied `status: null` is no change.
    const oldStatus = getOwn(old, "status") ?? null;
    checkOpenApi(review, status, statusNode, ratchet ? oldStatus : undefined, STATUS);
  }
  if (resource.scale) checkScaleStatus(review, object, resource.scale);
  checkListTypesUnlessOldFails(write, old);
  checkRulesUnlessBlocked(write, { old, ratchet }, firstBlocking);
}

function hasRightType({ review, object, resource }: Write): boolean {
  if (object.kind === resource.kind && object.apiVersion === resource.apiVersion) return true;
  for (const key of ["kind", "apiVersion"] as const)
    if (object[key] !== resource[key])
      review.add(review.make.invalid(Place.root.child(key), object[key] ?? "", `must be ${resource[key]}`));
  return false;
}

function checkContent({ review, resource, object, old }: Write): void {
  checkOpenApi(review, object, resource.root, old);
  if (!resource.scale) return;
  checkScaleSpec(review, object, resource.scale);
  checkScaleStatus(review, object, resource.scale);
}

/** One fault in any list of the old object excuses every list of the new one. */
function checkListTypesUnlessOldFails({ review, resource, object }: Write, old: JsonObject): void {
  const errorsBefore = review.errors.length;
  checkListTypes(review, object, resource.root);
  if (review.errors.length === errorsBefore) return;
  const oldReview = new Review(review.has);
  checkListTypes(oldReview, old, resource.root);
  if (oldReview.errors.length > 0) review.errors.length = errorsBefore;
}

function checkRulesUnlessBlocked({ review, resource, object }: Write, options: RuleOptions, firstBlocking = 0): void {
  if (!resource.root.holdsRules) return;
  if (review.errors.some(({ reason }, index) => index >= firstBlocking && BLOCKING_REASONS.has(reason))) {
    const detail =
      "some validation rules were not checked because the object was invalid; correct the existing errors to complete validation";
    review.add(review.make.invalid(Place.root, null, detail));
  } else {
    checkRules(review, object, resource.root, options);
  }
}
