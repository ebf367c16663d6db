// Kubernetes' own kinds, for the same write path as custom resources. This entry loads no TypeBox.
import { type CrdManifest, memoize } from "../core/index.js";
import type { KindRules } from "../validation/index.js";
import { manifestOf } from "./manifest.js";
import { type KubernetesKind, kubernetesRelease } from "./release.js";
import { rulesOf } from "./rules.js";

export { isKubernetesGroup, whyNotServed } from "./lifecycle.js";
export { type ApiResource, type KubernetesKind, kubernetesRelease, type Release, type TypeSchema } from "./release.js";

/** What `serveKind` takes for one version of one of Kubernetes' own kinds. */
export interface KindModel {
  manifest: CrdManifest;
  rules: KindRules;
}

export function findKubernetesKind(kubeVersion: string, apiVersion: string, kind: string): KubernetesKind | undefined {
  return kubernetesRelease(kubeVersion).kinds.find((other) => other.kind === kind && other.apiVersion === apiVersion);
}

const modelsOf = memoize((kubeVersion: string) =>
  memoize(
    (kind: KubernetesKind): KindModel => ({
      manifest: manifestOf(kind, kubeVersion),
      rules: rulesOf(kind, kubeVersion),
    }),
  ),
);

/** The same object for the same arguments. The schema of a CustomResourceDefinition is cyclic. */
export function modelOf(kubeVersion: string, kind: KubernetesKind): KindModel {
  return modelsOf(kubeVersion)(kind);
}
