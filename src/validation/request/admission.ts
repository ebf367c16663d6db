import { getOwn, type Json, type JsonObject, jsonEqual } from "../../core/index.js";
import { dns1123SubdomainErrors, pathSegmentNameErrors } from "../../formats/names.js";
import { Place } from "../go/field-error.js";
import type { Metadata } from "../go/metadata-decode.js";
import { checkEmbeddedResources } from "../passes/embedded.js";
import { checkListTypes } from "../passes/list-types.js";
import { checkMetadata, checkMetadataChange, warnOfUnqualifiedFinalizers } from "../passes/metadata.js";
import { checkOpenApi } from "../passes/openapi.js";
import { Review } from "../passes/review.js";
import { checkRules, type RuleOptions } from "../passes/rules.js";
import { checkScaleSpec, checkScaleStatus } from "../passes/scale.js";
import type { Resource } from "./resource.js";

/** The server adds five random characters to `generateName`. Ours are fixed, so that answers repeat. */
const GENERATED_SUFFIX = "xxxxx";
const MAX_GENERATED_NAME_LENGTH = 63;
const STATUS = Place.root.child("status");

/** After an error of one of these kinds, rules might meet data that they were not written for. */
const BLOCKING_REASONS = new Set(
  ["NotSupported", "Required", "TooLong", "TooMany", "TypeInvalid"].map((reason) => `FieldValue${reason}`),
);

/** A decoded request. Admission changes `object` into what is stored, and leaves its findings in `review`. */
export interface Write {
  readonly review: Review;
  readonly resource: Resource;
  readonly kind: string;
  object: JsonObject;
}

export function metadataOf(object: JsonObject): Metadata {
  object.metadata ??= {};
  return object.metadata as Metadata;
}

export function admitCreate(write: Write): void {
  const { review, resource, object } = write;
  const metadata = metadataOf(object);
  clearServerSetFields(metadata);
  if (!metadata.name && metadata.generateName) {
    metadata.name =
      metadata.generateName.slice(0, MAX_GENERATED_NAME_LENGTH - GENERATED_SUFFIX.length) + GENERATED_SUFFIX;
  }
  metadata.generation = 1;
  if (resource.hasStatus && object.status !== undefined) delete object.status;

  if (hasRightKind(write)) {
    checkMetadata(review, metadata, dns1123SubdomainErrors);
    checkContent(write, undefined);
  }
  checkEmbeddedResources(review, object, resource.root);
  checkListTypes(review, object, resource.root);
  checkRulesUnlessBlocked(write, {});
  if (review.errors.length === 0) warnOfUnqualifiedFinalizers(review, metadata);
}

export function admitUpdate(write: Write, old: JsonObject): void {
  const { review, resource, object } = write;
  const [metadata, oldMetadata] = [metadataOf(object), metadataOf(old)];
  if (resource.hasStatus) setStatus(object, getOwn(old, "status"));
  keepServerSetFields(metadata, oldMetadata);
  const isChanged = !jsonEqual({ ...object, metadata: null }, { ...old, metadata: null });
  const { generation = 1 } = oldMetadata;
  metadata.generation = !isChanged ? generation : typeof generation === "bigint" ? generation + 1n : generation + 1;

  // These come from the generic part of the server, so they do not keep rules from running.
  checkMetadata(review, metadata, pathSegmentNameErrors);
  checkMetadataChange(review, metadata, oldMetadata);
  const firstBlocking = review.errors.length;
  if (hasRightKind(write)) {
    checkMetadataChange(review, metadata, oldMetadata);
    checkContent(write, old);
  }
  checkEmbeddedResources(review, object, resource.root);
  checkListTypesUnlessOldFails(write, old);
  checkRulesUnlessBlocked(write, { old, ratchet: true }, firstBlocking);
  if (review.errors.length === 0) warnOfUnqualifiedFinalizers(review, metadata, oldMetadata);
}

export function admitStatusUpdate(write: Write, old: JsonObject): void {
  const { review, resource } = write;
  const status = getOwn(write.object, "status");
  const object = { ...old };
  setStatus(object, status);
  write.object = object;
  const metadata = metadataOf(object);
  const ratchet = review.has.statusRatcheting;

  checkMetadata(review, metadata, pathSegmentNameErrors);
  const firstBlocking = review.errors.length;
  checkMetadataChange(review, metadata, metadata);
  const statusNode = resource.root.properties.get("status");
  if (statusNode && status !== undefined) {
    checkOpenApi(review, status, statusNode, ratchet ? getOwn(old, "status") : undefined, STATUS);
  }
  if (resource.scale) checkScaleStatus(review, object, resource.scale);
  checkListTypesUnlessOldFails(write, old);
  checkRulesUnlessBlocked(write, { old, ratchet }, firstBlocking);
}

function setStatus(object: JsonObject, status: Json | undefined): void {
  if (status !== undefined) object.status = status;
  else if (object.status !== undefined) delete object.status;
}

const CLEARED_ON_CREATE = [
  "uid",
  "resourceVersion",
  "selfLink",
  "creationTimestamp",
  "deletionTimestamp",
  "deletionGracePeriodSeconds",
] as const;

function clearServerSetFields(metadata: Metadata): void {
  for (const key of CLEARED_ON_CREATE) if (metadata[key] !== undefined) delete metadata[key];
}

function keepServerSetFields(metadata: Metadata, old: Metadata): void {
  if (metadata.selfLink) delete metadata.selfLink;
  if (old.uid) metadata.uid ??= old.uid;
  if (old.creationTimestamp) metadata.creationTimestamp = old.creationTimestamp;
  if (old.deletionTimestamp) metadata.deletionTimestamp = old.deletionTimestamp;
  if (old.deletionGracePeriodSeconds !== undefined)
    metadata.deletionGracePeriodSeconds ??= old.deletionGracePeriodSeconds;
}

function hasRightKind({ review, object, kind }: Write): boolean {
  if (object.kind === kind) return true;
  review.add(review.make.invalid(Place.root.child("kind"), object.kind ?? "", `must be ${kind}`));
  return false;
}

function checkContent({ review, resource, object }: Write, old: JsonObject | undefined): void {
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
