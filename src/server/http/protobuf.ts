// kubectl sends `create namespace`, `create configmap` and `create secret` as protobuf, and will not fall back to JSON.
// This reads just enough for them.
import { getOwn, isObject, type Json, type JsonObject, setOwn } from "../../core/index.js";

const MAGIC = "k8s\0";
const [VARINT, DELIMITED] = [0, 2];

type Raw = Buffer | number;
/** Gives a field's value once `raw` has been added to it. */
type Reader = (raw: Raw, earlier: Json | undefined) => Json;
type Fields = { [number: number]: [name: string, read: Reader] };

class Unreadable extends Error {}

function bytesOf(raw: Raw): Buffer {
  if (typeof raw === "number") throw new Unreadable();
  return raw;
}

function* fieldsIn(bytes: Buffer): Generator<[number, Raw]> {
  let at = 0;
  const varint = () => {
    for (let value = 0, weight = 1; at < bytes.length; weight *= 128) {
      const byte = bytes.readUInt8(at++);
      value += (byte % 128) * weight;
      if (byte < 128) return value;
    }
    throw new Unreadable();
  };
  while (at < bytes.length) {
    const [tag, value] = [varint(), varint()];
    if (tag % 8 === VARINT) yield [tag >> 3, value];
    else if (tag % 8 === DELIMITED && at + value <= bytes.length) {
      yield [tag >> 3, bytes.subarray(at, at + value)];
      at += value;
    } else throw new Unreadable();
  }
}

/** Go also writes the fields that are not set. Any other that is not listed would be lost, so it is refused. */
function message(fields: Fields): (raw: Raw) => JsonObject {
  return (raw) => {
    const object: JsonObject = {};
    for (const [number, value] of fieldsIn(bytesOf(raw))) {
      const [name, read] = fields[number] ?? [];
      if (name && read) object[name] = read(value, object[name]);
      else if (typeof value === "number" ? value : value.length) throw new Unreadable();
    }
    return object;
  };
}

const text = (raw: Raw) => bytesOf(raw).toString();
const base64 = (raw: Raw) => bytesOf(raw).toString("base64");
const flag = (raw: Raw) => raw !== 0;

function mapOf(read: Reader): Reader {
  const entry = message({ 1: ["key", text], 2: ["value", read] });
  return (raw, earlier) => {
    const map = isObject(earlier) ? earlier : {};
    const { key = "", value = "" } = entry(raw);
    setOwn(map, String(key), value);
    return map;
  };
}

const METADATA: Fields = {
  1: [
    "metadata",
    message({
      1: ["name", text],
      2: ["generateName", text],
      3: ["namespace", text],
      11: ["labels", mapOf(text)],
      12: ["annotations", mapOf(text)],
    }),
  ],
};

const KINDS: Record<string, Fields> = {
  Namespace: { ...METADATA, 3: ["status", message({})] },
  ServiceAccount: METADATA,
  ConfigMap: { ...METADATA, 2: ["data", mapOf(text)], 3: ["binaryData", mapOf(base64)], 4: ["immutable", flag] },
  Secret: {
    ...METADATA,
    2: ["data", mapOf(base64)],
    3: ["type", text],
    4: ["stringData", mapOf(text)],
    5: ["immutable", flag],
  },
};

const envelope = message({
  1: ["type", message({ 1: ["apiVersion", text], 2: ["kind", text] })],
  2: ["object", base64],
});

/** The object in a request's body, or nothing if it is beyond this reader. */
export function readProtobuf(body: Buffer): JsonObject | undefined {
  if (body.toString("latin1", 0, MAGIC.length) !== MAGIC) return undefined;
  try {
    const { type, object = "" } = envelope(body.subarray(MAGIC.length));
    if (!isObject(type) || type.apiVersion !== "v1") return undefined;
    const fields = getOwn(KINDS, String(type.kind));
    return fields && { ...type, ...message(fields)(Buffer.from(String(object), "base64")) };
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}
