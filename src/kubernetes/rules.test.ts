import { write } from "../merge/index.js";
import { serveKind } from "../validation/index.js";
import { CASES } from "./cases.fixture.js";
import { findKubernetesKind, modelOf } from "./index.js";

function create(body, kubeVersion = "1.34") {
  const { manifest, rules } = modelOf(kubeVersion, findKubernetesKind(kubeVersion, body.apiVersion, body.kind));
  return write(serveKind(manifest, { kubeVersion, rules }), { verb: "create", body, fieldValidation: "Strict" });
}

test.each(CASES.map(([name, body, message]) => [name, body, message]))("%s", (_, body, message) => {
  expect(create(body).message).toEqual(message && expect.stringContaining(message));
});

test("a Service's name may start with a digit from 1.36", () => {
  const service = { apiVersion: "v1", kind: "Service", metadata: { name: "3d" }, spec: { ports: [{ port: 80 }] } };
  expect([create(service, "1.35").ok, create(service, "1.36").ok]).toEqual([false, true]);
});

test("Endpoints are deprecated from 1.33", () => {
  const warningsOn = (version) =>
    create({ apiVersion: "v1", kind: "Endpoints", metadata: { name: "a" } }, version).warnings;
  expect(warningsOn("1.32")).toEqual([]);
  expect(warningsOn("1.33")).toMatchObject([
    { message: expect.stringContaining("use discovery.k8s.io/v1 EndpointSlice") },
  ]);
});
