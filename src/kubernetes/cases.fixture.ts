const pod = (container, rest = {}) => ({ containers: [{ name: "app", image: "app", ...container }], ...rest });
const labels = { app: "a" };
const deployment = (spec, container) => ({
  apiVersion: "apps/v1",
  kind: "Deployment",
  metadata: { name: "a" },
  spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: pod(container) }, ...spec },
});
const object = (apiVersion, kind, name, rest) => ({ apiVersion, kind, metadata: { name }, ...rest });
const roleRef = { kind: "ClusterRole", name: "view" };

/** Creates with strict field validation: an object, and a part of the server's message if it refuses it. */
export const CASES = [
  ["nulls anywhere", deployment({ replicas: null, strategy: null }, { env: null, resources: { limits: null } })],
  ["a quantity as a number", deployment({}, { resources: { limits: { cpu: 0.5, memory: "1Gi" } } })],
  [
    "a header without the value that OpenAPI requires",
    deployment({}, { livenessProbe: { httpGet: { port: "http", httpHeaders: [{ name: "A" }] } } }),
  ],
  ["an empty enum", deployment({}, { imagePullPolicy: "" })],
  ["a role with a colon in its name", object("rbac.authorization.k8s.io/v1", "RoleBinding", "team:View", { roleRef })],
  [
    "a time with microseconds",
    object("coordination.k8s.io/v1", "Lease", "a", { spec: { renewTime: "2024-05-01T10:00:00.000001Z" } }),
  ],
  [
    "a misspelt field",
    deployment({}, { imagePullPolcy: "Always" }),
    'unknown field "spec.template.spec.containers[0].imagePullPolcy"',
  ],
  [
    "a quoted number",
    deployment({ replicas: "2" }),
    "cannot unmarshal string into Go struct field DeploymentSpec.spec.replicas of type int32",
  ],
  [
    "a number for a string",
    deployment({}, { env: [{ name: "A", value: 1 }] }),
    "cannot unmarshal number into Go struct field EnvVar.spec.template.spec.containers.env.value of type string",
  ],
  [
    "a bad quantity",
    deployment({}, { resources: { limits: { memory: "1GB" } } }),
    "quantities must match the regular expression",
  ],
  ["a missing selector", deployment({ selector: undefined }), "spec.selector: Required value"],
  [
    "a container without a name",
    deployment({}, { name: undefined }),
    "spec.template.spec.containers[0].name: Required value",
  ],
  [
    "a misspelt enum",
    deployment({}, { imagePullPolicy: "Allways" }),
    'Unsupported value: "Allways": supported values: "Always", "IfNotPresent", "Never"',
  ],
  [
    "a secret that is not base64",
    object("v1", "Secret", "a", { data: { a: "no!" } }),
    "illegal base64 data at input byte 2",
  ],
  [
    "a service with a dot in its name",
    object("v1", "Service", "a.b", { spec: { ports: [{ port: 80 }] } }),
    "a DNS-1035 label must consist of",
  ],
  [
    "a time without microseconds",
    object("coordination.k8s.io/v1", "Lease", "a", { spec: { renewTime: "2024-05-01T10:00:00Z" } }),
    'cannot parse "Z" as ".000000"',
  ],
];
