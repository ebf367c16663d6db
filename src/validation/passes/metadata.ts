import { MAX_ANNOTATIONS_BYTES } from "../../core/index.js";
import { quote, utf8Length } from "../../formats/index.js";
import { dns1123LabelErrors, labelValueErrors, qualifiedNameErrors } from "../../formats/names.js";
import { Place } from "../go/field-error.js";
import { GoValue, goJson } from "../go/go-value.js";
import type { Metadata } from "../go/metadata-decode.js";
import { checkOwnerReferences } from "./owner-references.js";
import type { Review } from "./review.js";

export const METADATA = Place.root.child("metadata");

export type NameRule = (name: string, isPrefix: boolean) => string[];

/** The checks of a new object's metadata. */
export function checkMetadata(review: Review, metadata: Metadata, nameRule: NameRule, place = METADATA): void {
  const { name, generateName, namespace, generation = 0 } = metadata;
  const { make } = review;
  const report = (key: string, value: string, details: string[]) => {
    for (const detail of details) review.add(make.invalid(place.child(key), value, detail));
  };
  if (generateName) report("generateName", generateName, nameRule(generateName, true));
  if (name) report("name", name, nameRule(name, false));
  else review.add(make.required(place.child("name"), "name or generateName is required"));
  if (namespace) report("namespace", namespace, dns1123LabelErrors(namespace));
  if (generation < 0)
    review.add(make.invalid(place.child("generation"), generation, "must be greater than or equal to 0"));
  checkEditableMetadata(review, metadata, place);
  if (metadata.finalizers) checkFinalizers(review, metadata.finalizers, place.child("finalizers"));
}

/** The checks of what an update does to metadata. */
export function checkMetadataChange(review: Review, metadata: Metadata, old: Metadata): void {
  const { make } = review;
  const added = old.deletionTimestamp ? addedFinalizers(metadata, old) : [];
  if (added.length > 0) {
    const detail = `no new finalizers can be added if the object is being deleted, found new finalizers ${GoValue.strings(added).syntax}`;
    review.add(make.forbidden(METADATA.child("finalizers"), detail));
  }
  const { uid, deletionTimestamp, deletionGracePeriodSeconds: gracePeriod } = metadata;
  const immutable = (key: string, value: GoValue | number | bigint) =>
    review.add(make.invalid(METADATA.child(key), value, "field is immutable"));
  if (old.uid && uid && uid !== old.uid) immutable("uid", new GoValue(quote(uid), goJson(uid)));
  if (deletionTimestamp && !old.deletionTimestamp) immutable("deletionTimestamp", goTime(deletionTimestamp));
  if (gracePeriod !== undefined && gracePeriod !== old.deletionGracePeriodSeconds) {
    immutable("deletionGracePeriodSeconds", gracePeriod);
  }
  checkEditableMetadata(review, metadata, METADATA);
}

function goTime(timestamp: string): GoValue {
  return new GoValue(`${timestamp.replace("T", " ").replace("Z", "")} +0000 UTC`, goJson(timestamp));
}

function checkEditableMetadata(review: Review, { labels, annotations, ownerReferences }: Metadata, place: Place): void {
  const report = (map: string, key: string, value: string, details: string[]) => {
    for (const detail of details) review.add(review.make.invalid(place.child(map).pointingAt(key), value, detail));
  };
  for (const [key, value] of labels ? Object.entries(labels) : []) {
    report("labels", key, key, qualifiedNameErrors(key, review.has));
    report("labels", key, value, labelValueErrors(value, review.has));
  }
  let size = 0;
  for (const [key, value] of annotations ? Object.entries(annotations) : []) {
    report("annotations", key, key, qualifiedNameErrors(key.toLowerCase(), review.has));
    size += utf8Length(key) + utf8Length(value);
  }
  if (size > MAX_ANNOTATIONS_BYTES) review.add(review.make.tooLong(place.child("annotations"), MAX_ANNOTATIONS_BYTES));
  if (ownerReferences) checkOwnerReferences(review, ownerReferences, place.child("ownerReferences"));
}

function checkFinalizers(review: Review, finalizers: string[], place: Place): void {
  for (const [index, finalizer] of finalizers.entries()) {
    for (const detail of qualifiedNameErrors(finalizer, review.has))
      review.add(review.make.invalid(place.pointingAt(index), finalizer, detail));
  }
  if (finalizers.includes("orphan") && finalizers.includes("foregroundDeletion")) {
    const detail = "finalizer orphan and foregroundDeletion cannot be both set";
    review.add(review.make.invalid(place, GoValue.strings(finalizers), detail));
  }
}

function addedFinalizers({ finalizers = [] }: Metadata, old: Metadata | undefined): string[] {
  const earlier = new Set(old?.finalizers);
  return [...new Set(finalizers)].filter((finalizer) => !earlier.has(finalizer)).sort();
}

const STANDARD_FINALIZERS = ["kubernetes", "orphan", "foregroundDeletion"];

export function warnOfUnqualifiedFinalizers(review: Review, metadata: Metadata, old?: Metadata): void {
  if (!metadata.finalizers) return;
  for (const finalizer of addedFinalizers(metadata, old)) {
    if (finalizer.includes("/") || STANDARD_FINALIZERS.includes(finalizer)) continue;
    const wanted = `a domain-qualified finalizer name${finalizer.includes(".") ? " including a path (/)" : ""}`;
    const message = `metadata.finalizers: ${quote(finalizer)}: prefer ${wanted} to avoid accidental conflicts with other finalizer writers`;
    review.warnings.push({ reason: "Metadata", message, path: ["metadata", "finalizers"] });
  }
}
