import { getOwn, isObject, type Json, type JsonObject, jsonEqual } from "../../core/index.js";
import { type GoType, SCHEMA, VERSION } from "../go/go-types.js";
import type { Version } from "./decoded.js";

const SHAREABLE = ["schema", "subresources", "additionalPrinterColumns", "selectableFields"] as const;

/** The parts of a version that the server can hold once for the whole CRD. */
export type VersionParts = Pick<Version, (typeof SHAREABLE)[number]>;

export interface InternalVersions {
  shared: VersionParts;
  /** The versions without their shared parts. */
  versions: Version[];
}

/**
 * The server validates its internal form of a CRD, where a part that is the same in all versions has moved up
 * into `spec`. That is why errors name `spec.validation`, which no v1 manifest has.
 */
export function toInternalVersions(written: readonly Version[]): InternalVersions {
  const versions = written.map((version) => ({ ...version }));
  const [first = {}, ...others] = written;
  const shared: VersionParts = {};
  for (const part of SHAREABLE) {
    const agrees = (other: Version) => same(first[part] as Json, other[part] as Json, VERSION.fields[part]);
    if (!others.every(agrees)) continue;
    Object.assign(shared, { [part]: first[part] });
    for (const version of versions) delete version[part];
  }
  return { shared, versions };
}

/** Kubernetes' semantic equality, in which an empty list or map equals an absent one. */
function same(a: Json | undefined, b: Json | undefined, type: GoType | undefined): boolean {
  if (a === b) return true;
  switch (type?.kind) {
    case "pointer":
      return a !== undefined && b !== undefined && same(a, b, type.element);
    case "struct":
      return Object.entries(type.fields).every(([name, field]) => same(member(a, name), member(b, name), field));
    case "slice":
    case "map": {
      const keys = Object.keys(a ?? {});
      const matches = (key: string) =>
        member(b, key) !== undefined && same(member(a, key), member(b, key), type.element);
      return keys.length === Object.keys(b ?? {}).length && keys.every(matches);
    }
    case "schemaOrList":
    case "schemaOrBool":
    case "schemaOrNames":
      return isObject(a) && isObject(b) ? same(a, b, SCHEMA) : jsonEqual(a, b);
    default:
      return jsonEqual(a, b);
  }
}

function member(container: Json | undefined, key: string): Json | undefined {
  return getOwn((container ?? {}) as JsonObject, key);
}
