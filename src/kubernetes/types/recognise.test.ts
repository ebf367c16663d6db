import { list, object, text } from "../../crdgen/crds.fixture.js";
import { lowered } from "../../crdgen/widget.fixture.js";
import { conditions, labelSelector, Type } from "../../schema/index.js";
import * as k8s from "./index.js";
import { kubernetesTypeOf } from "./recognise.js";

const changed = (type, change) => {
  const schema = lowered(type);
  change(schema.properties);
  return schema;
};

it.each([
  ...["Affinity", "Container", "EnvVar", "JobSpec", "LocalObjectReference", "PodTemplateSpec"],
  ...["ResourceRequirements", "Toleration", "TopologySpreadConstraint", "TypedLocalObjectReference", "Volume"],
])("recognises %s", (name) => {
  expect(kubernetesTypeOf(lowered(Reflect.get(k8s, name)))).toMatchObject({ name, ownFields: [] });
});

it("takes no notice of descriptions, and links to the reference", () => {
  expect(kubernetesTypeOf(lowered(labelSelector())).name).toBe("LabelSelector");
  expect(kubernetesTypeOf(lowered(conditions()).items).url).toMatch(/^https:\/\/kubernetes.io\/.*#condition-v1-meta$/);
});

it("tells types of one shape apart by the words around them", () => {
  const schema = lowered(k8s.SecretKeySelector);
  expect(kubernetesTypeOf(schema, "configMapRef").name).toBe("ConfigMapKeySelector");
  expect(kubernetesTypeOf({ ...schema, description: "A Secret's key." }, "password").name).toBe("SecretKeySelector");
});

it("allows for the fields of other releases", () => {
  const older = lowered(Type.Omit(k8s.Container, ["resizePolicy", "restartPolicy", "restartPolicyRules"]));
  const newer = changed(k8s.Container, ({ securityContext }) =>
    Object.assign(securityContext.properties, { a: text() }),
  );
  expect(kubernetesTypeOf(older)).toMatchObject({ name: "Container", ownFields: [] });
  expect(kubernetesTypeOf(newer)).toMatchObject({ name: "Container", ownFields: [] });
});

it("names the fields that an author added or limited", () => {
  const schema = changed(k8s.Container, (fields) => {
    fields.role = text();
    fields.ports.items.properties.name.maxLength = 5;
  });
  expect(kubernetesTypeOf(schema).ownFields).toEqual(["ports", "role"]);
});

it.each([
  ["a name and a value", object({ name: text(), value: text() }, { required: ["name", "value"] })],
  ["a name alone", object({ name: text() })],
  [
    "a resource",
    object({ apiVersion: text(), kind: text(), metadata: { type: "object" }, spec: object({ a: text() }) }),
  ],
  [
    "known names with other types",
    object({ effect: list(text()), key: list(text()), operator: text(), value: text() }),
  ],
  ["a malformed schema", { properties: { name: null, key: 3 }, required: 1 }],
])("does not take %s for one", (_, schema) => {
  expect(kubernetesTypeOf(schema)).toBeUndefined();
});
