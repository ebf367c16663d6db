import { isObject, type JsonObject, jsonSize, MAX_REQUEST_BYTES } from "../../core/index.js";
import { quote } from "../../formats/index.js";
import { crdTypeOf } from "../go/crd-types.js";
import { type DecodedStruct, decode } from "../go/struct-decode.js";
import { DecodeError, toWireValue } from "../go/wire-value.js";
import type { Behaviours } from "../versions.js";
import type { Crd } from "./decoded.js";

const KIND = "CustomResourceDefinition";
const API_VERSION = "apiextensions.k8s.io/v1";

/**
 * Reads a manifest as the server does: types checked, and nulls, zero values and unknown fields dropped.
 * Throws `DecodeError` where the server would answer 400 or 413.
 */
export function readCrd(manifest: unknown, has: Behaviours): DecodedStruct<Crd> {
  const body = toWireValue(manifest);
  if (!isObject(body)) throw new DecodeError(`a ${KIND} must be an object`);
  if (jsonSize(body) > MAX_REQUEST_BYTES)
    throw new DecodeError(`Request entity too large: limit is ${MAX_REQUEST_BYTES}`);
  checkTypeFields(body);
  try {
    return decode<Crd>(body, crdTypeOf(has));
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    throw new DecodeError(`${KIND} in version "v1" cannot be handled as a ${KIND}: ${error.message}`, error.path);
  }
}

/** What is left out, the server takes from the request's URL. */
function checkTypeFields({ apiVersion, kind }: JsonObject): void {
  if (typeof kind === "string" && kind !== "" && kind !== KIND) {
    throw new DecodeError(`${quote(kind)} cannot be handled as a ${KIND}`, ["kind"]);
  }
  if (typeof apiVersion === "string" && apiVersion !== "" && apiVersion !== API_VERSION) {
    const message = `the API version in the data (${apiVersion}) does not match the expected API version (${API_VERSION})`;
    throw new DecodeError(message, ["apiVersion"]);
  }
}
