// Learns which of OpenAPI's constraints a server enforces. The server lists all faults of an object at once, so a
// probe need not be valid: it is enough that one of the causes names the field in question.
import type { Json, JsonObject } from "../../src/core/index.js";
import { dns1035LabelErrors, dns1123LabelErrors, dns1123SubdomainErrors } from "../../src/formats/names.js";
import type { KindChecks, KubernetesKind, Release, TypeSchema } from "../../src/kubernetes/release.js";
import type { ControlPlane } from "../support/control-plane.js";

interface Cause {
  field: string;
  reason: string;
  message: string;
}

/** A property of an object that can be reached from a kind. */
interface Field {
  path: string;
  name: string;
  schema: TypeSchema;
  parent: TypeSchema;
}

const BAD_NAME = "Not_a_name";
const NAME_RULES = { subdomain: dns1123SubdomainErrors, label: dns1123LabelErrors, dns1035Label: dns1035LabelErrors };

export async function probeChecks(server: ControlPlane, kind: KubernetesKind, release: Release): Promise<KindChecks> {
  const checks: KindChecks = { name: "pathSegment", required: [], enums: {} };
  // Reviews and bindings are requests, not objects that are kept. CRDs have checks of their own.
  if (!kind.verbs.includes("update") || kind.kind === "CustomResourceDefinition") return checks;

  const nameCauses = (await causesOf(server, kind, {}, BAD_NAME)).filter(({ field }) => field === "metadata.name");
  for (const [rule, errorsOf] of Object.entries(NAME_RULES)) {
    const [error = ""] = errorsOf(BAD_NAME);
    if (nameCauses.some(({ message }) => message.endsWith(error))) checks.name = rule as KindChecks["name"];
  }

  for (const field of fieldsOf(kind, release)) {
    const place = field.path.replaceAll("[]", "[0]");
    const isAbout = (cause: Cause) => `${cause.field}.`.startsWith(`${place}.`);
    // A check counts only if it holds both with and without the field's neighbours.
    const probe = (value: Json | undefined) =>
      Promise.all(
        [{}, neighboursOf(field)].map(async (others) => {
          const parent = value === undefined ? others : { ...others, [field.name]: value };
          return (await causesOf(server, kind, objectAround(field.path, parent))).find(isAbout);
        }),
      );
    if (isRequired(field) && (await probe(undefined)).every(Boolean)) checks.required.push(field.path);
    if (!field.schema.enum) continue;
    const [alone, beside] = await probe("NoSuchValue");
    const supported = alone?.message.split("supported values: ")[1];
    if (supported && alone?.message === beside?.message) checks.enums[field.path] = JSON.parse(`[${supported}]`);
  }
  return checks;
}

/** For a version without a server: the earlier checks, as far as its OpenAPI still agrees with them. */
export function carryChecks(kind: KubernetesKind, release: Release, earlier: Release): KindChecks {
  const before = earlier.kinds.find((other) => other.type === kind.type)?.checks ?? kind.checks;
  const checks: KindChecks = { name: before.name, required: [], enums: {} };
  for (const field of fieldsOf(kind, release)) {
    if (isRequired(field) && before.required.includes(field.path)) checks.required.push(field.path);
    const supported = before.enums[field.path];
    if (supported && field.schema.enum) checks.enums[field.path] = supported;
  }
  return checks;
}

const isRequired = ({ parent, name }: Field) => parent.required?.includes(name);

function fieldsOf(kind: KubernetesKind, { types }: Release): Field[] {
  const visit = (schema: TypeSchema, path: string, above: string[]): Field[] => {
    const { $ref, items, properties = {} } = schema;
    if ($ref) return above.includes($ref) ? [] : visit(types[$ref] ?? {}, path, [...above, $ref]);
    if (items) return visit(items, `${path}[]`, above);
    return Object.entries(properties).flatMap(([name, property]) => {
      const field = { path: path ? `${path}.${name}` : name, name, schema: property, parent: schema };
      return field.path === "metadata" ? [] : [field, ...visit(property, field.path, above)];
    });
  };
  return visit({ $ref: kind.type }, "", []);
}

function neighboursOf({ parent, name }: Field): JsonObject {
  const samples: Record<string, Json> = { string: "a", integer: 1, boolean: true };
  const neighbours = Object.entries(parent.properties ?? {}).flatMap(([other, schema]) => {
    const sample = schema.enum?.[0] ?? samples[schema.type ?? ""];
    return other === name || sample === undefined || schema.format === "byte" ? [] : [[other, sample]];
  });
  return Object.fromEntries(neighbours);
}

function objectAround(path: string, parent: JsonObject): JsonObject {
  const wrap = (inner: JsonObject, step: string) => ({
    [step.replace("[]", "")]: step.endsWith("[]") ? [inner] : inner,
  });
  return path.split(".").slice(0, -1).reduceRight(wrap, parent);
}

async function causesOf(server: ControlPlane, kind: KubernetesKind, body: JsonObject, name = "a"): Promise<Cause[]> {
  const root = `${kind.group ? "/apis" : "/api"}/${kind.apiVersion}${kind.namespaced ? "/namespaces/default" : ""}`;
  const object = { ...body, apiVersion: kind.apiVersion, kind: kind.kind, metadata: { name } };
  const { text } = await server.request("POST", `${root}/${kind.name}?dryRun=All`, object);
  return JSON.parse(text).details?.causes ?? [];
}
