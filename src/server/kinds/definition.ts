import type { JsonObject } from "../../core/index.js";
import { metadataOf, timestamp, withMetadata } from "../objects.js";
import { NAME } from "../tables/columns.js";
import { type Behaviour, listAt, recordAt } from "./behaviour.js";

/** Holds a CRD until its objects are gone. */
export const CLEANUP_FINALIZER = "customresourcecleanup.apiextensions.k8s.io";

/** A CRD's status with a `Terminating` condition. */
export function terminatingStatus(crd: JsonObject, reason: string, message: string): JsonObject {
  const conditions = listAt(crd, "status.conditions");
  const earlier = conditions.find(({ type }) => type === "Terminating");
  const condition = {
    type: "Terminating",
    status: "True",
    lastTransitionTime: timestamp(),
    ...earlier,
    reason,
    message,
  };
  return { ...recordAt(crd, "status"), conditions: [...conditions.filter((other) => other !== earlier), condition] };
}

export const definition: Behaviour = {
  columns: [NAME, { name: "Created At", type: "date", cell: (crd) => metadataOf(crd).creationTimestamp }],
  storedAs: "v1beta1",
  zero: { spec: { group: "", names: { plural: "", kind: "" }, scope: "", versions: null } },
  beginDeletion(crd) {
    const finalizers = [...new Set([...(metadataOf(crd).finalizers ?? []), CLEANUP_FINALIZER])];
    const message = "CustomResourceDefinition marked for deletion; CustomResource deletion will begin soon";
    return { ...withMetadata(crd, { finalizers }), status: terminatingStatus(crd, "InstanceDeletionPending", message) };
  },
};
