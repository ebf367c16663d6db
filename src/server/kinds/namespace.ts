import type { JsonObject } from "../../core/index.js";
import { forbidden } from "../status.js";
import { AGE, NAME } from "../tables/columns.js";
import { at, type Behaviour, fieldsAt, recordAt, textAt } from "./behaviour.js";

/** Holds a namespace until it has been emptied. */
export const CONTENT_FINALIZER = "kubernetes";
const IMMORTAL = ["default", "kube-public", "kube-system"];

export function finalizersOf(namespace: JsonObject): string[] {
  return (recordAt(namespace, "spec").finalizers ?? []) as string[];
}

function labelWithName(object: JsonObject): void {
  const metadata = recordAt(object, "metadata");
  if (metadata.name)
    metadata.labels = { ...recordAt(metadata, "labels"), "kubernetes.io/metadata.name": metadata.name };
}

export const namespace: Behaviour = {
  columns: [NAME, { name: "Status", cell: (object) => textAt(object, "status.phase") }, AGE],
  fields: fieldsAt("status.phase"),
  returnsDeleted: true,
  normalize: labelWithName,

  prepare({ object, old }, subresource) {
    labelWithName(object);
    if (!old) object.spec = { finalizers: [...new Set([...finalizersOf(object), CONTENT_FINALIZER])] };
    else if (subresource !== "finalize") object.spec = recordAt(old, "spec");
    object.status = { phase: "Active", ...recordAt(object, "status") };
  },

  check({ review, object, isStatus }) {
    const phase = textAt(object, "status.phase");
    const [expected, state] = textAt(object, "metadata.deletionTimestamp")
      ? ["Terminating", "not empty"]
      : ["Active", "empty"];
    if (isStatus && phase !== expected) {
      review.add(
        review.make.invalid(
          at("status.Phase"),
          phase,
          `may only be '${expected}' if \`deletionTimestamp\` is ${state}`,
        ),
      );
    }
  },

  requireDeletable(name) {
    if (IMMORTAL.includes(name))
      throw forbidden({ group: "", name: "namespaces" }, name, "this namespace may not be deleted");
  },
  beginDeletion: (object) => ({ ...object, status: { ...recordAt(object, "status"), phase: "Terminating" } }),
  isHeld: (object) => finalizersOf(object).length > 0,
};
