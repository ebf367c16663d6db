import type { CrdManifest } from "../core/index.js";
import { segment } from "./connection.js";

export const CRDS_PATH = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

/** A CRD as a cluster gives it. */
export interface StoredCrd extends CrdManifest {
  metadata: CrdManifest["metadata"] & { uid: string; resourceVersion: string; deletionTimestamp?: string };
  status?: { conditions?: { type: string; status: string; message?: string }[] | null };
}

export function crdPath(name: string | undefined): string {
  return `${CRDS_PATH}/${segment(name, "metadata.name of the CRD")}`;
}

/** Why the server will not serve the CRD under its names, if it will not. */
export function nameClashOf({ status }: StoredCrd): string | undefined {
  const clash = status?.conditions?.find(({ type, status }) => type === "NamesAccepted" && status === "False");
  return clash && (clash.message ?? "its names are taken");
}
