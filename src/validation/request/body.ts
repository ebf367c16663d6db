import { type JsonObject, stringifyJson } from "../../core/index.js";
import { quote } from "../../formats/index.js";
import { distinctErrors } from "../go/field-error.js";
import { DecodeError, toWireValue } from "../go/wire-value.js";
import { type Decoded, decodeResource } from "../passes/decode.js";
import { SchemaNode } from "../schema/schema-node.js";
import type { Exchange } from "./exchange.js";
import { badRequest, causeAt, Refusal } from "./refusal.js";
import type { Cause } from "./write-request.js";

const ANY_OBJECT = { type: "object", "x-kubernetes-preserve-unknown-fields": true };

/** Words a decoder's complaint. A whole object and a patched one are refused differently. */
export type Undecodable = (detail: string, causes: Cause[]) => Refusal;

/** Runs a decoder, and deals with the unknown fields that it finds as the request asks. */
export function decodeStrictly(
  { request, review }: Exchange,
  decode: () => Decoded<JsonObject>,
  undecodable: Undecodable,
  faults: readonly string[] = [],
): JsonObject {
  const { fieldValidation = "Warn", parserFaults = [] } = request;
  try {
    const { value, unknownFields } = decode();
    if (fieldValidation === "Ignore" || unknownFields.length + parserFaults.length + faults.length === 0) return value;
    const causes: Cause[] = [
      ...[...parserFaults, ...faults].map((fault) => causeAt([], fault)),
      ...unknownFields.map(({ field, path }) => ({
        ...causeAt(path, `unknown field "${field}"`),
        isUnknownField: true as const,
      })),
    ];
    if (fieldValidation === "Strict") {
      const detail = `strict decoding error: ${causes.map(({ message }) => message).join(", ")}`;
      throw undecodable(detail, distinctErrors(causes));
    }
    for (const { message, path, isUnknownField } of causes)
      review.warnings.push({ reason: isUnknownField ? "UnknownField" : "Metadata", message, path });
    return value;
  } catch (error) {
    throw error instanceof DecodeError ? undecodable(error.message, [causeAt(error.path, error.message)]) : error;
  }
}

/** Copies an object as its version's decoder reads it. */
export function decodeObject({ kind, resource, review }: Exchange, body: JsonObject): Decoded<JsonObject> {
  if (kind.rules) {
    const wrong = (["kind", "apiVersion"] as const).find((key) => body[key] !== resource[key]);
    if (wrong) throw new DecodeError(`${wrong} must be ${resource[wrong]}`, [wrong]);
    return kind.rules.decode(body, resource);
  }
  // The schema is not applied to an object of another kind.
  const root = body.kind === resource.kind ? resource.root : new SchemaNode(ANY_OBJECT, kind.server);
  return decodeResource(body, root, { refuseMalformed: review.make });
}

/** How the server refuses the body of a create or an update. */
export function undecodableBody(found: unknown, version: string, expected: string): Undecodable {
  const kind = typeof found === "string" && found ? found : expected;
  return (detail, causes) =>
    new Refusal(400, `${kind} in version ${quote(version)} cannot be handled as a ${expected}: ${detail}`, causes);
}

/** The object of a create or an update. */
export function decodeBody(exchange: Exchange, sent: JsonObject): JsonObject {
  const { apiVersion, kind, version } = exchange.resource;
  // Kubernetes' own kinds go by the URL where the body is silent.
  const body = exchange.kind.rules
    ? { ...sent, apiVersion: sent.apiVersion || apiVersion, kind: sent.kind || kind }
    : sent;
  const decode = () => {
    if (!body.kind) throw missingKind(kind, body);
    if (body.apiVersion !== apiVersion) throw wrongVersion(body, apiVersion);
    return decodeObject(exchange, body);
  };
  return decodeStrictly(exchange, decode, undecodableBody(body.kind, version.name, kind));
}

export function wrongVersion({ apiVersion }: JsonObject, expected: string): Refusal {
  const message = `the API version in the data (${apiVersion ?? ""}) does not match the expected API version (${expected})`;
  return badRequest(["apiVersion"], message);
}

function missingKind(kind: string, body: JsonObject): Refusal {
  const json = stringifyJson(toWireValue(body));
  const summary = json.length > 30 ? `${json.slice(0, 30)} ...` : json;
  const message = `the object provided is unrecognized (must be of type ${kind}): Object 'Kind' is missing in '${json}' (${summary})`;
  return badRequest(["kind"], message);
}
