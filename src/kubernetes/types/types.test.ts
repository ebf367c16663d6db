import { Value } from "@sinclair/typebox/value";
import { generateCrd } from "../../crdgen/index.js";
import { lowered, widgetWith } from "../../crdgen/widget.fixture.js";
import { createValidator } from "../../index.js";
import { quantity, Type } from "../../schema/index.js";
import * as k8s from "./index.js";
import { SHAPES } from "./shapes.generated.js";

const text = { type: "string" };

it("lowers a reference as controller-gen does: atomic, with the default of its name", () => {
  expect(lowered(k8s.SecretKeySelector)).toEqual({
    type: "object",
    "x-kubernetes-map-type": "atomic",
    required: ["key"],
    properties: { key: text, name: { type: "string", default: "" }, optional: { type: "boolean" } },
  });
});

it("keeps list keys, their defaults, quantities and ports that may be names", () => {
  const { ports, resources, livenessProbe, imagePullPolicy } = lowered(k8s.Container).properties;
  expect(ports["x-kubernetes-list-map-keys"]).toEqual(["containerPort", "protocol"]);
  expect(ports.items.properties.protocol).toEqual({ type: "string", default: "TCP" });
  expect(ports.items.properties.containerPort).toEqual({ type: "integer", format: "int32" });
  expect(resources.properties.limits.additionalProperties).toEqual(lowered(quantity()));
  expect(livenessProbe.properties.tcpSocket.properties.port["x-kubernetes-int-or-string"]).toBe(true);
  expect(imagePullPolicy).toEqual(text);
});

it("gives a CRD that the oldest server installs, whichever types it embeds", () => {
  const all = Type.Object(Object.fromEntries(Object.keys(SHAPES).map((name) => [name, Reflect.get(k8s, name)])));
  const crd = generateCrd(widgetWith(all), { kubeVersion: "1.32" });
  const { spec } = crd.spec.versions[0].schema.openAPIV3Schema.properties;
  expect(Object.keys(spec.properties).length).toBeGreaterThan(200);
});

it("stores a template with its labels", () => {
  const template = { metadata: { labels: { app: "db" } }, spec: { containers: [{ name: "db" }] } };
  const widget = { apiVersion: "example.com/v1", kind: "Widget", metadata: { name: "a" }, spec: template };
  expect(createValidator(generateCrd(widgetWith(k8s.PodTemplateSpec))).create(widget).object.spec).toEqual(template);
});

it("gives schemas that TypeBox itself can check and reshape", () => {
  expect(Value.Check(k8s.Container, { name: "a", resources: { limits: { cpu: 1 } } })).toBe(true);
  expect(Value.Check(k8s.Container, { name: "a", ports: [{}] })).toBe(false);
  expect(Object.keys(lowered(Type.Pick(k8s.Container, ["name", "image"])).properties)).toEqual(["name", "image"]);
});

it("describes a type wherever it occurs, and leaves the plain types alone", () => {
  const { PodSpec } = k8s.withDescriptions({ Toleration: { key: "A key." }, PodSpec: { "tolerations[*]": "One." } });
  expect(lowered(PodSpec).properties.tolerations.items).toMatchObject({
    description: "One.",
    properties: { key: { description: "A key." } },
  });
  expect(JSON.stringify(k8s.PodSpec)).not.toContain("description");
});
