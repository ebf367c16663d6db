import type { Release, TypeSchema } from "../../src/kubernetes/release.js";
import { type FieldKeywords, type FieldShape, isScalar, type TypeShape } from "../../src/kubernetes/types/shape.js";
import { KEYWORDS, LOCAL_REFERENCES, METADATA_FIELDS, REQUIRED } from "./markers.js";

/** What CRDs embed, by package. All that these types refer to comes with them. */
const ROOTS = {
  "io.k8s.api.core.v1": [
    ...[
      "PodTemplateSpec",
      "PodStatus",
      "PersistentVolumeClaim",
      "PersistentVolumeSpec",
      "ServiceSpec",
      "ServiceStatus",
    ],
    ...["ObjectReference", "SecretReference", "Taint", "TopologySelectorTerm", "NodeAddress"],
    ...["LimitRangeSpec", "ResourceQuotaSpec"],
  ],
  "io.k8s.api.apps.v1": ["DeploymentSpec", "DeploymentStatus", "StatefulSetSpec", "StatefulSetStatus", "DaemonSetSpec"],
  "io.k8s.api.batch.v1": ["CronJobSpec", "JobStatus"],
  "io.k8s.api.autoscaling.v2": ["HorizontalPodAutoscalerSpec", "MetricStatus"],
  "io.k8s.api.policy.v1": ["PodDisruptionBudgetSpec"],
  "io.k8s.api.networking.v1": ["NetworkPolicySpec", "IngressSpec", "IngressStatus"],
  "io.k8s.api.rbac.v1": ["PolicyRule", "RoleRef", "Subject"],
  "io.k8s.apimachinery.pkg.apis.meta.v1": ["Condition", "LabelSelector", "OwnerReference"],
};

/** The types that CRDs embed, sorted by name. */
export function shapesOf({ types }: Release): Map<string, TypeShape> {
  const shapes = new Map<string, TypeShape>();
  const origins = new Map<string, string>();

  const add = (reference: string): string => {
    const [name = "", version, group] = reference.split(".").reverse();
    if (isScalar(name) || origins.get(name) === reference) return name;
    const schema = types[reference];
    if (!schema) throw new Error(`the release has no ${reference}`);
    if (origins.has(name)) throw new Error(`${reference} and ${origins.get(name)} have one name`);
    origins.set(name, reference);

    const fields = () =>
      Object.entries(schema.properties ?? {})
        .sort(byKey)
        .map(([key, field]) => [key, fieldOf(field, KEYWORDS[`${name}.${key}`])]);
    const required = [...new Set([...(schema.required ?? []), ...(REQUIRED[name] ?? [])])].sort();
    const mapType = LOCAL_REFERENCES.includes(name) ? "atomic" : schema["x-kubernetes-map-type"];
    shapes.set(name, {
      api: `${version}-${API_GROUPS[group ?? ""] ?? group}`,
      fields: name === "ObjectMeta" ? METADATA_FIELDS : Object.fromEntries(fields()),
      required: required.length ? required : undefined,
      mapType: mapType as TypeShape["mapType"],
    });
    return name;
  };

  const typeOf = ({ $ref, type, format, items, additionalProperties }: TypeSchema): string => {
    if (items) return `${typeOf(items)}[]`;
    if (additionalProperties) return `${typeOf(additionalProperties)}{}`;
    if ($ref) return add($ref);
    const scalar = format ?? type ?? "";
    if (isScalar(scalar)) return scalar;
    throw new Error(`no scalar is known for ${type} with the format ${format}`);
  };

  const fieldOf = (field: TypeSchema, marked: FieldKeywords | undefined): FieldShape => {
    const keywords = {
      default: typeof field.default === "object" ? undefined : field.default || undefined,
      listType: field["x-kubernetes-list-type"],
      listMapKeys: field["x-kubernetes-list-map-keys"],
      mapType: field["x-kubernetes-map-type"],
      ...marked,
    } as FieldKeywords;
    return Object.values(keywords).some((value) => value !== undefined) ? [typeOf(field), keywords] : typeOf(field);
  };

  for (const [from, names] of Object.entries(ROOTS)) for (const name of names) add(`${from}.${name}`);
  return new Map([...shapes].sort(byKey));
}

/** The groups whose name in the API reference is longer than their Go package's. */
const API_GROUPS: Record<string, string> = { networking: "networking-k8s-io", rbac: "rbac-authorization-k8s-io" };

const byKey = ([a]: [string, unknown], [b]: [string, unknown]) => (a < b ? -1 : 1);
