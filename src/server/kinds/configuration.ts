// ConfigMaps and Secrets.
import { type JsonObject, jsonEqual } from "../../core/index.js";
import type { Write } from "../../validation/index.js";
import { AGE, type Column, NAME } from "../tables/columns.js";
import { at, type Behaviour, fieldsAt, recordAt, textAt } from "./behaviour.js";

const MAX_DATA_BYTES = 1024 * 1024;
const MAX_KEY_LENGTH = 253;
const KEY_SYNTAX =
  "a valid config key must consist of alphanumeric characters, '-', '_' or '.' (e.g. 'key.name',  or 'KEY_NAME',  or 'key-name', regex used for validation is '[-._a-zA-Z0-9]+')";

function keyFaults(key: string): string[] {
  return [
    key.length > MAX_KEY_LENGTH && `must be no more than ${MAX_KEY_LENGTH} characters`,
    !/^[-.\w]+$/.test(key) && KEY_SYNTAX,
    key === "." || key === ".." ? `must not be '${key}'` : key.startsWith("..") && "must not start with '..'",
  ].filter((fault) => fault !== false);
}

/** Checks the keys of one map, and gives the size of its values. */
function checkEntries({ review, object }: Write, field: string, encoding: "utf8" | "base64"): number {
  let bytes = 0;
  for (const [key, value] of Object.entries(recordAt(object, field))) {
    for (const fault of keyFaults(key)) review.add(review.make.invalid(at(field).at(key), key, fault));
    bytes += Buffer.byteLength(String(value), encoding);
  }
  return bytes;
}

function checkImmutable({ review, object, old }: Write, fields: string[]): void {
  if (!old?.immutable) return;
  for (const field of ["immutable", ...fields].filter((name) => !jsonEqual(object[name], old[name]))) {
    review.add(review.make.forbidden(at(field), "field is immutable when `immutable` is set"));
  }
}

const DATA: Column = {
  name: "Data",
  cell: (object) => Object.keys({ ...recordAt(object, "data"), ...recordAt(object, "binaryData") }).length,
};

export const configMap: Behaviour = {
  columns: [NAME, DATA, AGE],
  check(write) {
    const { review, object } = write;
    checkImmutable(write, ["data", "binaryData"]);
    const bytes = checkEntries(write, "data", "utf8") + checkEntries(write, "binaryData", "base64");
    for (const key of Object.keys(recordAt(object, "data")).filter((key) =>
      Object.hasOwn(recordAt(object, "binaryData"), key),
    )) {
      review.add(review.make.invalid(at("data").at(key), key, "duplicate of key present in binaryData"));
    }
    if (bytes > MAX_DATA_BYTES) review.add(review.make.tooLong(at("[]"), MAX_DATA_BYTES));
  },
};

const REQUIRED_KEYS = new Map([
  ["kubernetes.io/tls", ["tls.crt", "tls.key"]],
  ["kubernetes.io/basic-auth", ["username", "password"]],
  ["kubernetes.io/ssh-auth", ["ssh-privatekey"]],
  ["kubernetes.io/dockercfg", [".dockercfg"]],
  ["kubernetes.io/dockerconfigjson", [".dockerconfigjson"]],
]);
const ACCOUNT_ANNOTATION = "kubernetes.io/service-account.name";

function checkSecretType({ review, object }: Write): void {
  const type = textAt(object, "type");
  const required = REQUIRED_KEYS.get(type) ?? [];
  const missing = required.filter((key) => !Object.hasOwn(recordAt(object, "data"), key));
  const oneWillDo = type === "kubernetes.io/basic-auth" && missing.length < required.length;
  if (!oneWillDo) for (const key of missing) review.add(review.make.required(at("data").at(key)));
  if (type === "kubernetes.io/service-account-token" && !recordAt(object, "metadata.annotations")[ACCOUNT_ANNOTATION]) {
    review.add(review.make.required(at("metadata.annotations").at(ACCOUNT_ANNOTATION)));
  }
}

function foldStringData(object: JsonObject): void {
  const encoded = Object.entries(recordAt(object, "stringData")).map(([key, text]) => [
    key,
    Buffer.from(String(text)).toString("base64"),
  ]);
  if (encoded.length > 0) object.data = { ...recordAt(object, "data"), ...Object.fromEntries(encoded) };
  delete object.stringData;
}

export const secret: Behaviour = {
  columns: [NAME, { name: "Type", cell: (object) => textAt(object, "type") }, DATA, AGE],
  fields: fieldsAt("type"),
  normalize(object) {
    object.type ||= "Opaque";
    foldStringData(object);
  },
  check(write) {
    const { review, object, old } = write;
    if (old && object.type !== old.type)
      review.add(review.make.invalid(at("type"), textAt(object, "type"), "field is immutable"));
    checkImmutable(write, ["data"]);
    if (checkEntries(write, "data", "base64") > MAX_DATA_BYTES)
      review.add(review.make.tooLong(at("data"), MAX_DATA_BYTES));
    checkSecretType(write);
  },
};
