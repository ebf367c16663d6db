import { getOwn, type Json, type JsonObject, jsonEqual } from "../../core/index.js";
import { pathSegmentNameErrors } from "../../formats/names.js";
import type { Metadata } from "../go/metadata-decode.js";
import { checkMetadata, checkMetadataChange } from "../passes/metadata.js";
import { checkChangedResource, checkChangedStatus, checkNewResource } from "./custom-resource.js";
import type { KindRules, Write } from "./kind-rules.js";
import type { ServedKind } from "./served-kind.js";
import type { WriteRequest } from "./write-request.js";

const MAX_GENERATED_NAME_LENGTH = 63;
const ALWAYS_CLEARED = ["uid", "selfLink", "creationTimestamp"];
const CLEARED_ON_CREATE = [...ALWAYS_CLEARED, "deletionTimestamp", "deletionGracePeriodSeconds"];

export function metadataOf(object: JsonObject): Metadata {
  object.metadata ??= {};
  return object.metadata as Metadata;
}

/** The server adds five random characters to `generateName`. Ours are fixed by default, so that answers repeat. */
export function admitCreate(
  write: Write,
  { rules, nameErrors }: ServedKind,
  { nameSuffix = "xxxxx", dryRun, verb }: WriteRequest,
): void {
  const { review, resource, object } = write;
  const metadata = metadataOf(object);
  // An apply may create an object that is already being deleted.
  for (const key of verb === "create" ? CLEARED_ON_CREATE : ALWAYS_CLEARED)
    setMember(metadata as JsonObject, key, undefined);
  // It is storage that sets this one.
  if (!dryRun) setMember(metadata as JsonObject, "resourceVersion", undefined);
  if (!metadata.name && metadata.generateName) {
    metadata.name = metadata.generateName.slice(0, MAX_GENERATED_NAME_LENGTH - nameSuffix.length) + nameSuffix;
  }
  if (resource.hasStatus && !rules?.keepsStatusOnCreate) setMember(object, "status", undefined);
  rules?.prepare?.(write);
  if (!rules || rules.keepsGeneration) metadata.generation = 1;

  if (rules) {
    checkMetadata(review, metadata, nameErrors);
    rules.check(write);
  } else checkNewResource(write, nameErrors);
}

export function admitUpdate(write: Write, old: JsonObject, rules: KindRules | undefined): void {
  const { review, resource, object } = write;
  const [metadata, oldMetadata] = [metadataOf(object), metadataOf(old)];
  if (resource.hasStatus) setMember(object, "status", getOwn(old, "status"));
  keepServerSetFields(metadata, oldMetadata);
  rules?.prepare?.(write);
  if ((!rules || rules.keepsGeneration) && !jsonEqual({ ...object, metadata: null }, { ...old, metadata: null })) {
    const { generation = 0 } = oldMetadata;
    metadata.generation = typeof generation === "bigint" ? generation + 1n : generation + 1;
  }

  checkMetadata(review, metadata, pathSegmentNameErrors);
  checkMetadataChange(review, metadata, oldMetadata);
  if (rules) rules.check(write);
  else checkChangedResource(write, old);
}

export function admitStatusUpdate(write: Write, old: JsonObject, rules: KindRules | undefined): void {
  const { review, object: sent } = write;
  // Kubernetes' own kinds take the metadata of a status write too, and custom resources only its field owners.
  write.object = { ...old, metadata: { ...((rules ? sent.metadata : old.metadata) as JsonObject) } };
  setMember(write.object, "status", getOwn(sent, "status"));
  setMember(write.object.metadata as JsonObject, "managedFields", (sent.metadata as JsonObject).managedFields);
  const metadata = metadataOf(write.object);
  if (rules) keepServerSetFields(metadata, metadataOf(old));
  rules?.prepare?.(write);

  checkMetadata(review, metadata, pathSegmentNameErrors);
  if (rules) {
    checkMetadataChange(review, metadata, metadataOf(old));
    rules.check(write);
  } else checkChangedStatus(write, old);
}

/** Sets a member, or removes it. Deleting slows an object down, so that is done only when there is something to delete. */
export function setMember(object: JsonObject, key: string, value: Json | undefined): void {
  if (value !== undefined) object[key] = value;
  else if (object[key] !== undefined) delete object[key];
}

function keepServerSetFields(metadata: Metadata, old: Metadata): void {
  if (metadata.selfLink) delete metadata.selfLink;
  setMember(metadata as JsonObject, "generation", old.generation);
  if (old.uid) metadata.uid ??= old.uid;
  if (old.creationTimestamp) metadata.creationTimestamp = old.creationTimestamp;
  if (old.deletionTimestamp) metadata.deletionTimestamp = old.deletionTimestamp;
  if (old.deletionGracePeriodSeconds !== undefined)
    metadata.deletionGracePeriodSeconds ??= old.deletionGracePeriodSeconds;
}
