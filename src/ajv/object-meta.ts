import type { CrdSchema } from "../core/index.js";

const TEXT: CrdSchema = { type: "string" };
const TEXT_MAP: CrdSchema = { type: "object", additionalProperties: TEXT };
/** Go clients write `creationTimestamp: null` for an object that was never stored. */
const TIME: CrdSchema = { type: "string", format: "date-time", nullable: true };

const OWNER_REFERENCE: CrdSchema = {
  type: "object",
  required: ["apiVersion", "kind", "name", "uid"],
  properties: {
    apiVersion: TEXT,
    kind: TEXT,
    name: TEXT,
    uid: TEXT,
    controller: { type: "boolean" },
    blockOwnerDeletion: { type: "boolean" },
  },
};

/** The shape of `metadata`, which a CRD's schema leaves out. */
export const OBJECT_META: CrdSchema = {
  type: "object",
  properties: {
    name: TEXT,
    generateName: TEXT,
    namespace: TEXT,
    labels: TEXT_MAP,
    annotations: TEXT_MAP,
    finalizers: { type: "array", items: TEXT },
    ownerReferences: { type: "array", items: OWNER_REFERENCE },
    uid: TEXT,
    resourceVersion: TEXT,
    generation: { type: "integer" },
    selfLink: TEXT,
    creationTimestamp: TIME,
    deletionTimestamp: TIME,
    deletionGracePeriodSeconds: { type: "integer" },
    managedFields: { type: "array", items: { type: "object", "x-kubernetes-preserve-unknown-fields": true } },
  },
};
