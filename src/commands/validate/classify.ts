import { basename } from "node:path";
import { CRD_KIND } from "../../catalogue/index.js";
import { isObject } from "../../core/index.js";
import { KUSTOMIZATION } from "../../files/index.js";
import type { Entry, ObjectResult } from "../results/index.js";

/** Groups that kube-apiserver itself serves, or once did. Others under k8s.io, such as Gateway API's, are CRDs. */
const SHORT_GROUPS = new Set(["apps", "autoscaling", "batch", "extensions", "policy"]);
const K8S_IO_GROUPS = new Set(
  `admissionregistration apiextensions apiregistration authentication authorization certificates coordination
  discovery events flowcontrol.apiserver internal.apiserver networking node rbac.authorization resource scheduling
  storage storagemigration`.split(/\s+/),
);
/** Listed by name, because a custom kind with `apiVersion: v1` is a common slip. */
const CORE_KINDS = new Set(
  `Binding ComponentStatus ConfigMap Endpoints Event LimitRange Namespace Node PersistentVolume PersistentVolumeClaim
  Pod PodTemplate ReplicationController ResourceQuota Secret Service ServiceAccount`.split(/\s+/),
);
/** Files that kustomize, kubeadm, kind and Kubernetes' components read, and that no server takes. */
const CONFIGURATION_GROUP = /(?:^|\.)(?:config|kubeadm|audit)\.k8s\.io$|^kind\.x-k8s\.io$/;

function isKubernetesKind({ group, kind }: Entry): boolean {
  if (group === "") return CORE_KINDS.has(kind);
  return SHORT_GROUPS.has(group) || (group.endsWith(".k8s.io") && K8S_IO_GROUPS.has(group.slice(0, -".k8s.io".length)));
}

/** The result for an object that needs no CRD. */
export function skipWithoutSchema(entry: Entry): ObjectResult | undefined {
  if (isKubernetesKind(entry)) {
    return entry.skipped(
      entry.kind === CRD_KIND ? "used as a schema; `crdbox check` checks it" : "a kind of Kubernetes' own",
    );
  }
  const isKubeconfig = entry.group === "" && entry.kind === "Config";
  return isKubeconfig || CONFIGURATION_GROUP.test(entry.group) ? entry.skipped("a tool's configuration") : undefined;
}

/** A manifest that lost one of the two fields must not pass for a Helm chart's `Chart.yaml` or values. */
function looksLikeManifest({ value, apiVersion, kind, name }: Entry): boolean {
  if (!isObject(value)) return false;
  if (apiVersion !== "") return "metadata" in value || "spec" in value;
  return name !== "" && (kind !== "" || "spec" in value);
}

/** The result for a document that lacks `apiVersion` or `kind`. */
export function judgeUntyped(entry: Entry): ObjectResult {
  const { explicit, path } = entry.input;
  if (!looksLikeManifest(entry) && (!explicit || KUSTOMIZATION.test(basename(path))))
    return entry.skipped("not a manifest");
  if (!isObject(entry.value))
    return entry.failed("NotAManifest", "the document is not a mapping with apiVersion and kind");
  const missing = (["apiVersion", "kind"] as const).filter((field) => entry[field] === "");
  return entry.failed("NotAManifest", missing.map((field) => `${field} not set`).join(", "));
}
