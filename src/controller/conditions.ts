import type { MachineConfigPool } from "../types/index.js";
import type { MachineConfigNodeConditionType } from "./phases.js";

export type ConditionStatus = "True" | "False" | "Unknown";

export type MachineConfigPoolConditionType =
  | "Updated"
  | "Updating"
  | "Degraded"
  | "NodeDegraded"
  | "RenderDegraded"
  | "ImageBuildDegraded"
  | "PinnedImageSetsDegraded";

export const BUILD_STATES = ["Prepared", "Building", "Succeeded", "Failed", "Interrupted"] as const;
export type MachineOSBuildConditionType = (typeof BUILD_STATES)[number];

export type ConditionType =
  MachineConfigPoolConditionType | MachineConfigNodeConditionType | MachineOSBuildConditionType;

export type MachineConfigPoolStatus = NonNullable<MachineConfigPool["status"]>;
export type MachineConfigPoolCondition = NonNullable<MachineConfigPoolStatus["conditions"]>[number];

export interface PoolConditionUpdate {
  type: MachineConfigPoolConditionType;
  status: ConditionStatus;
  reason?: string;
  message?: string;
}

interface WithConditions<Condition> {
  status?: { conditions?: readonly Condition[] };
}

export function findCondition<Condition extends { type?: string }>(
  object: WithConditions<Condition>,
  type: ConditionType,
): Condition | undefined {
  return object.status?.conditions?.find((condition) => condition.type === type);
}

export function isConditionTrue(
  object: WithConditions<{ type?: string; status?: string }>,
  type: ConditionType,
): boolean {
  return findCondition(object, type)?.status === "True";
}

/** An identical condition changes nothing. Any other goes last, with a new transition time if its status changed. */
export function setPoolCondition(
  conditions: readonly MachineConfigPoolCondition[] | undefined,
  { type, status, reason = "", message = "" }: PoolConditionUpdate,
  now: Date,
): MachineConfigPoolCondition[] {
  const stored = conditions ?? [];
  const old = stored.find((condition) => condition.type === type);
  const sameStatus = old?.status === status;
  if (sameStatus && (old.reason ?? "") === reason && (old.message ?? "") === message) return [...stored];
  const lastTransitionTime = (sameStatus && old.lastTransitionTime) || timestamp(now);
  const others = stored.filter((condition) => condition.type !== type);
  return [...others, { type, status, reason, message, lastTransitionTime }];
}

export function statusOf(holds: boolean): ConditionStatus {
  return holds ? "True" : "False";
}

/** Whole seconds, as Kubernetes writes them. */
export function timestamp(now: Date): string {
  return now.toISOString().replace(/\.\d+Z$/, "Z");
}

const MAX_MESSAGE_LENGTH = 32768;

/** Cuts a message to the length that the CRDs allow, which they count in code points. */
export function fitMessage(message: string): string {
  if (message.length <= MAX_MESSAGE_LENGTH) return message;
  return Array.from(message.slice(0, 2 * MAX_MESSAGE_LENGTH))
    .slice(0, MAX_MESSAGE_LENGTH)
    .join("");
}
