import { formatPath, isObject, type Json, type JsonObject, type Path } from "../core/index.js";
import {
  dns1035LabelErrors,
  dns1123LabelErrors,
  dns1123SubdomainErrors,
  pathSegmentNameErrors,
} from "../formats/names.js";
import {
  crdRules,
  decode,
  type KindRules,
  Place,
  serverVersion,
  toWireValue,
  type Write,
} from "../validation/index.js";
import { goStructsOf } from "./go-types.js";
import type { KindChecks, KubernetesKind } from "./release.js";

const NAME_RULES = {
  subdomain: dns1123SubdomainErrors,
  label: dns1123LabelErrors,
  dns1035Label: dns1035LabelErrors,
  pathSegment: pathSegmentNameErrors,
};

// Each of these lists whole groups, and single kinds.
const WITH_GENERATION = `apps/DaemonSet apps/Deployment apps/ReplicaSet apps/StatefulSet batch policy
  admissionregistration.k8s.io discovery.k8s.io flowcontrol.apiserver.k8s.io
  networking.k8s.io/Ingress networking.k8s.io/IngressClass networking.k8s.io/NetworkPolicy scheduling.k8s.io
  resource.k8s.io/DeviceClass resource.k8s.io/ResourceSlice /PodTemplate /ReplicationController`.split(/\s+/);
const NEEDING_RESOURCE_VERSION = `admissionregistration.k8s.io apiregistration.k8s.io
  coordination.k8s.io node.k8s.io policy storage.k8s.io/CSIDriver storage.k8s.io/CSINode
  storage.k8s.io/CSIStorageCapacity storage.k8s.io/VolumeAttachment`.split(/\s+/);
const CREATED_BY_UPDATE = `coordination.k8s.io events.k8s.io node.k8s.io rbac.authorization.k8s.io
  /Endpoints /Event /LimitRange /Service`.split(/\s+/);

const placeAt = (path: Path) => new Place(formatPath(path), path);

/** How the server reads and checks a kind, short of the validation that is written by hand for it. */
export function rulesOf(kind: KubernetesKind, kubeVersion: string): KindRules {
  if (kind.kind === "CustomResourceDefinition") return crdRules(serverVersion(kubeVersion).name);
  const isAmong = (list: string[]) => list.includes(kind.group) || list.includes(`${kind.group}/${kind.kind}`);
  const type = goStructsOf(kubeVersion)(kind.type);
  const constraints = constraintTree(kind.checks);
  return {
    decode(body) {
      const { value, unknownFields } = decode<JsonObject>(toWireValue(body), type, { omit: "empties" });
      return { value, unknownFields: unknownFields.map(placeAt) };
    },
    zero: decode<JsonObject>({}, type, { omit: "empties" }).value,
    nameErrors: NAME_RULES[kind.checks.name],
    keepsGeneration: isAmong(WITH_GENERATION),
    allowsUnconditionalUpdate: !isAmong(NEEDING_RESOURCE_VERSION),
    allowsCreateOnUpdate: isAmong(CREATED_BY_UPDATE),
    check: (write) => checkConstraints(write, write.object, constraints, []),
  };
}

interface Constraints {
  isRequired?: boolean;
  supported?: string[];
  /** By field name. A list's items have the constraints of the list's fields. */
  fields: Map<string, Constraints>;
}

function constraintTree({ required, enums }: KindChecks): Constraints {
  const root: Constraints = { fields: new Map() };
  const at = (path: string) =>
    path.split(/(?:\[\])*\./).reduce((parent, name) => {
      if (!parent.fields.has(name)) parent.fields.set(name, { fields: new Map() });
      return parent.fields.get(name) as Constraints;
    }, root);
  for (const path of required) at(path).isRequired = true;
  for (const [path, supported] of Object.entries(enums)) at(path).supported = supported;
  return root;
}

function checkConstraints(write: Write, value: Json | undefined, constraints: Constraints, path: Path): void {
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) checkConstraints(write, item, constraints, [...path, index]);
  }
  if (!isObject(value)) return;
  const { review } = write;
  for (const [name, field] of constraints.fields) {
    const member = value[name];
    const fieldPath = [...path, name];
    // Go cannot tell a missing scalar from its zero.
    if (!member) {
      if (field.isRequired) review.add(review.make.required(placeAt(fieldPath)));
    } else if (field.supported && !field.supported.includes(String(member))) {
      review.add(review.make.notSupported(placeAt(fieldPath), member, field.supported));
    } else checkConstraints(write, member, field, fieldPath);
  }
}
