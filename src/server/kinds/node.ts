import type { JsonObject } from "../../core/index.js";
import { AGE, type Column, NAME } from "../tables/columns.js";
import { type Behaviour, listAt, nullTimes, recordAt, textAt } from "./behaviour.js";

const NOT_READY = { key: "node.kubernetes.io/not-ready", effect: "NoSchedule" };
const ROLE_PREFIX = "node-role.kubernetes.io/";

function stateOf(node: JsonObject): string {
  const ready = listAt(node, "status.conditions").findLast(({ type }) => type === "Ready");
  const state = !ready ? "Unknown" : ready.status === "True" ? "Ready" : "NotReady";
  return recordAt(node, "spec").unschedulable ? `${state},SchedulingDisabled` : state;
}

function rolesOf(node: JsonObject): string {
  const roles = Object.entries(recordAt(node, "metadata.labels")).map(([key, value]) =>
    key.startsWith(ROLE_PREFIX) ? key.slice(ROLE_PREFIX.length) : key === "kubernetes.io/role" && value,
  );
  return [...new Set(roles.filter(Boolean))].sort().join(",") || "<none>";
}

function addressColumn(name: string, type: string): Column {
  return {
    name,
    priority: 1,
    cell: (node) => listAt(node, "status.addresses").find((other) => other.type === type)?.address ?? "<none>",
  };
}

function infoColumn(name: string, field: string): Column {
  return { name, priority: 1, cell: (node) => textAt(node, `status.nodeInfo.${field}`) || "<unknown>" };
}

export const node: Behaviour = {
  columns: [
    NAME,
    { name: "Status", cell: stateOf },
    { name: "Roles", cell: rolesOf },
    AGE,
    { name: "Version", cell: (object) => textAt(object, "status.nodeInfo.kubeletVersion") },
    addressColumn("Internal-IP", "InternalIP"),
    addressColumn("External-IP", "ExternalIP"),
    infoColumn("OS-Image", "osImage"),
    infoColumn("Kernel-Version", "kernelVersion"),
    infoColumn("Container-Runtime", "containerRuntimeVersion"),
  ],
  fields: { "spec.unschedulable": (object) => textAt(object, "spec.unschedulable") || "false" },
  keepsStatusOnCreate: true,

  normalize(object) {
    const status = recordAt(object, "status");
    for (const condition of listAt(status, "conditions"))
      nullTimes(condition, "lastHeartbeatTime", "lastTransitionTime");
    if (status.capacity) status.allocatable ??= status.capacity;
    if (recordAt(object, "spec").unschedulable === false) delete recordAt(object, "spec").unschedulable;
  },

  /** A new node is tainted until a controller has seen that it is ready. */
  prepare({ object, old }) {
    const taints = listAt(object, "spec.taints");
    if (old || taints.some(({ key, effect }) => key === NOT_READY.key && effect === NOT_READY.effect)) return;
    object.spec = { ...recordAt(object, "spec"), taints: [...taints, { ...NOT_READY }] };
  },
};
