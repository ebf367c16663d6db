// Where controller-gen, which reads Kubernetes' Go source, writes something else than the server's OpenAPI has.
import type { FieldKeywords } from "../../src/kubernetes/types/shape.js";
import { conditions } from "../../src/schema/index.js";

/** They take in `LocalObjectReference`, and with it its map type and the default of its `name`. */
export const LOCAL_REFERENCES = [
  "LocalObjectReference",
  "ConfigMapEnvSource",
  "ConfigMapKeySelector",
  "ConfigMapProjection",
  "ConfigMapVolumeSource",
  "SecretEnvSource",
  "SecretKeySelector",
  "SecretProjection",
];

/** All that controller-gen keeps of embedded metadata, when it is asked to keep any. */
export const METADATA_FIELDS = {
  annotations: "string{}",
  finalizers: "string[]",
  labels: "string{}",
  name: "string",
  namespace: "string",
};

const { type, reason, message } = conditions().items.properties;
const qualifiedName = { maxLength: type.maxLength, pattern: type.pattern };

/**
 * By type and field. OpenAPI lacks the limits. It also gives most fields their zero value as a default, so the few
 * that really have that default are named here.
 */
export const KEYWORDS: Record<string, FieldKeywords> = {
  ...Object.fromEntries(LOCAL_REFERENCES.map((name) => [`${name}.name`, { default: "" }])),
  "AzureDiskVolumeSource.readOnly": { default: false },
  "FileKeySelector.optional": { default: false },
  "GRPCAction.service": { default: "" },
  // controller-gen cannot read a default that is given as a Go constant.
  "AzureDiskVolumeSource.cachingMode": { default: undefined },
  "AzureDiskVolumeSource.kind": { default: undefined },
  "Condition.type": qualifiedName,
  "Condition.status": { enum: ["True", "False", "Unknown"] },
  "Condition.reason": { minLength: reason.minLength, maxLength: reason.maxLength, pattern: reason.pattern },
  "Condition.message": { maxLength: message.maxLength },
  "Condition.observedGeneration": { minimum: 0 },
  "IngressPortStatus.error": qualifiedName,
  "PortStatus.error": qualifiedName,
  "ImageVolumeStatus.imageRef": { maxLength: 256 },
};

/** Required by a marker that OpenAPI's generator does not read. */
export const REQUIRED: Record<string, string[]> = { IngressPortStatus: ["error"], PortStatus: ["error"] };
