import { isObject, type Json, type JsonObject, MAX_REQUEST_BYTES } from "../../core/index.js";
import { quote, utf8Length } from "../../formats/index.js";
import { CRD } from "../go/go-types.js";
import { type Decoded, decode } from "../go/struct-decode.js";
import { DecodeError, toWireValue } from "../go/wire-value.js";
import type { Crd } from "./decoded.js";

const KIND = "CustomResourceDefinition";
const API_VERSION = "apiextensions.k8s.io/v1";

/**
 * Reads a manifest as the server does: types checked, and nulls, zero values and unknown fields dropped.
 * Throws `DecodeError` where the server would answer 400 or 413.
 */
export function readCrd(manifest: unknown): Decoded<Crd> {
  const body = toWireValue(manifest);
  if (!isObject(body)) throw new DecodeError(`a ${KIND} must be an object`);
  if (sizeOf(body) > MAX_REQUEST_BYTES)
    throw new DecodeError(`Request entity too large: limit is ${MAX_REQUEST_BYTES}`);
  checkKind(body);
  try {
    return decode<Crd>(body, CRD);
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    throw new DecodeError(`${KIND} in version "v1" cannot be handled as a ${KIND}: ${error.message}`, error.path);
  }
}

/** What is left out, the server takes from the request's URL. */
function checkKind({ apiVersion, kind }: JsonObject): void {
  if (typeof kind === "string" && kind !== "" && kind !== KIND) {
    throw new DecodeError(`${quote(kind)} cannot be handled as a ${KIND}`, ["kind"]);
  }
  if (typeof apiVersion === "string" && apiVersion !== "" && apiVersion !== API_VERSION) {
    const message = `the API version in the data (${apiVersion}) does not match the expected API version (${API_VERSION})`;
    throw new DecodeError(message, ["apiVersion"]);
  }
}

/** The bytes of compact JSON, not counting escapes. */
function sizeOf(value: Json): number {
  if (typeof value === "string") return utf8Length(value) + 2;
  if (typeof value !== "object" || value === null) return String(value).length;
  if (Array.isArray(value)) return value.reduce<number>((sum, item) => sum + sizeOf(item) + 1, 1);
  return Object.entries(value).reduce((sum, [key, member]) => sum + sizeOf(key) + sizeOf(member) + 2, 1);
}
