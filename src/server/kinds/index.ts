// Kubernetes' own kinds as resources of the server. All are stored; those that controllers lean on have a file here.
import { memoize } from "../../core/index.js";
import { type KubernetesKind, kubernetesRelease, modelOf } from "../../kubernetes/index.js";
import { crdRules, type KindRules, type ServedKind, type ServerVersion, serveKind } from "../../validation/index.js";
import type { ServedResource } from "../resource.js";
import { notServed } from "../status.js";
import { Collection } from "../store.js";
import { type Behaviour, fieldsAt, recordAt, textAt } from "./behaviour.js";
import { configMap, secret } from "./configuration.js";
import { definition } from "./definition.js";
import { coreEvent, newEvent } from "./event.js";
import { lease } from "./lease.js";
import { namespace } from "./namespace.js";
import { node } from "./node.js";

/** To store one of these and do nothing would let a test pass on writes that a cluster refuses or changes. */
function refused(what: string): Behaviour {
  return {
    requireServed() {
      throw notServed(what);
    },
  };
}

const RETURNS_DELETED = { returnsDeleted: true };
/** Their scale cannot be read without this default. */
const REPLICATED: Behaviour = {
  normalize(object) {
    recordAt(object, "spec").replicas ??= 1;
  },
};
const POD_FIELDS = [
  "spec.nodeName",
  "spec.restartPolicy",
  "spec.schedulerName",
  "spec.serviceAccountName",
  "status.phase",
  "status.podIP",
];

/** By `group/plural`. */
const BEHAVIOURS: Record<string, Behaviour | undefined> = {
  "/configmaps": configMap,
  "/events": coreEvent,
  "/namespaces": namespace,
  "/nodes": node,
  "/persistentvolumeclaims": RETURNS_DELETED,
  "/persistentvolumes": RETURNS_DELETED,
  "/pods": { ...RETURNS_DELETED, fields: fieldsAt(...POD_FIELDS) },
  "/replicationcontrollers": REPLICATED,
  "/secrets": secret,
  "/serviceaccounts": RETURNS_DELETED,
  "/services": { ...RETURNS_DELETED, fields: fieldsAt("spec.clusterIP", "spec.type") },
  "admissionregistration.k8s.io/mutatingadmissionpolicybindings": refused("enforce admission policies"),
  "admissionregistration.k8s.io/mutatingwebhookconfigurations": refused("call admission webhooks"),
  "admissionregistration.k8s.io/validatingadmissionpolicybindings": refused("enforce admission policies"),
  "admissionregistration.k8s.io/validatingwebhookconfigurations": refused("call admission webhooks"),
  "apiextensions.k8s.io/customresourcedefinitions": definition,
  "apiregistration.k8s.io/apiservices": {
    requireServed(object) {
      if (recordAt(object, "spec").service)
        throw notServed(`pass on requests, as for ${textAt(object, "metadata.name")}`);
    },
  },
  "apps/deployments": REPLICATED,
  "apps/replicasets": REPLICATED,
  "apps/statefulsets": REPLICATED,
  "autoscaling/horizontalpodautoscalers": { storedAs: "v2" },
  "coordination.k8s.io/leases": lease,
  "events.k8s.io/events": newEvent,
};

export function builtInResources(version: ServerVersion): ServedResource[] {
  const events = new Collection();
  return kubernetesRelease(version.name).kinds.map((kind) => {
    const behaviour = BEHAVIOURS[`${kind.group}/${kind.name}`] ?? {};
    return {
      ...kind,
      listKind: `${kind.kind}List`,
      collection: kind.name === "events" ? events : new Collection(),
      traits: behaviour,
      servedKind: memoize((subresource?: string) => servedKindOf(kind, behaviour, subresource, version)),
    };
  });
}

function servedKindOf(
  kind: KubernetesKind,
  behaviour: Behaviour,
  subresource: string | undefined,
  version: ServerVersion,
): ServedKind {
  const { manifest, rules: fromSchema } = modelOf(version.name, kind);
  const general = behaviour === definition ? crdRules(version.name) : fromSchema;
  const rules: KindRules = {
    ...general,
    zero: { ...general.zero, ...behaviour.zero },
    keepsStatusOnCreate: behaviour.keepsStatusOnCreate,
    decode(body, resource) {
      const decoded = general.decode(body, resource);
      behaviour.normalize?.(decoded.value);
      return decoded;
    },
    prepare(write) {
      general.prepare?.(write);
      behaviour.prepare?.(write, subresource);
    },
    check: behaviour.check ?? general.check,
  };
  return serveKind(manifest, { kubeVersion: version.name, rules });
}
