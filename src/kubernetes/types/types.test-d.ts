import type * as client from "@kubernetes/client-node";
import type { Static } from "@sinclair/typebox";
import { keyedList, type ReadOf, refine, Type, type WriteOf } from "../../schema/index.js";
import * as k8s from "./index.js";

// Between them, these hold all the other types.
interface Ours {
  cronJob: k8s.CronJobSpec;
  daemonSet: k8s.DaemonSetSpec;
  deployment: [k8s.DeploymentSpec, k8s.DeploymentStatus];
  statefulSet: [k8s.StatefulSetSpec, k8s.StatefulSetStatus];
  statuses: [k8s.PodStatus, k8s.JobStatus, k8s.MetricStatus, k8s.Condition];
  service: [k8s.ServiceSpec, k8s.ServiceStatus];
  network: [k8s.IngressSpec, k8s.IngressStatus, k8s.NetworkPolicySpec];
  limits: [k8s.LimitRangeSpec, k8s.ResourceQuotaSpec, k8s.PodDisruptionBudgetSpec, k8s.HorizontalPodAutoscalerSpec];
  nodes: [k8s.Taint, k8s.TopologySelectorTerm, k8s.NodeAddress, k8s.PersistentVolumeSpec];
  access: [k8s.PolicyRule, k8s.RoleRef, k8s.Subject, k8s.OwnerReference];
}

interface Clients {
  cronJob: client.V1CronJobSpec;
  daemonSet: client.V1DaemonSetSpec;
  deployment: [client.V1DeploymentSpec, client.V1DeploymentStatus];
  statefulSet: [client.V1StatefulSetSpec, client.V1StatefulSetStatus];
  statuses: [client.V1PodStatus, client.V1JobStatus, client.V2MetricStatus, client.V1Condition];
  service: [client.V1ServiceSpec, client.V1ServiceStatus];
  network: [client.V1IngressSpec, client.V1IngressStatus, client.V1NetworkPolicySpec];
  limits: [
    client.V1LimitRangeSpec,
    client.V1ResourceQuotaSpec,
    client.V1PodDisruptionBudgetSpec,
    client.V2HorizontalPodAutoscalerSpec,
  ];
  nodes: [client.V1Taint, client.V1TopologySelectorTerm, client.V1NodeAddress, client.V1PersistentVolumeSpec];
  access: [client.V1PolicyRule, client.V1RoleRef, client.RbacV1Subject, client.V1OwnerReference];
}

declare const ours: Ours;
ours satisfies Clients;

const Spec = Type.Object({
  template: refine(k8s.PodTemplateSpec, { description: "The pods." }),
  sidecars: keyedList(["name"], Type.Omit(k8s.Container, ["image"])),
  resources: refine(k8s.ResourceRequirements, { default: { limits: { cpu: "1" } } }),
  taint: Type.Optional(k8s.Taint),
});

declare const read: ReadOf<typeof Spec>;
declare const written: WriteOf<typeof Spec>;
declare const plain: Static<typeof k8s.Affinity>;
read.template satisfies client.V1PodTemplateSpec;
read.sidecars satisfies client.V1Container[];
read.resources satisfies client.V1ResourceRequirements;
read.taint satisfies client.V1Taint | undefined;
written.template satisfies client.V1PodTemplateSpec;
plain satisfies client.V1Affinity;

({ key: "a", effect: "NoSchedule", timeAdded: "2030-01-01T00:00:00Z" }) satisfies WriteOf<typeof k8s.Taint>;
// @ts-expect-error: the field was omitted
read.sidecars[0]?.image;
// @ts-expect-error: a container needs a name
({ spec: { containers: [{ image: "a" }] } }) satisfies k8s.PodTemplateSpec;
// @ts-expect-error: a field that the type lacks
k8s.withDescriptions({ Toleration: { keys: "The taint's key." } });
