import { type JsonObject, jsonEqual } from "../../core/index.js";
import { VERSION } from "../go/crd-types.js";
import { decode } from "../go/struct-decode.js";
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
  const [first = {}] = written;
  const [model, ...others] = written.length > 1 ? written.map(comparable) : [];
  const shared: VersionParts = {};
  for (const part of SHAREABLE) {
    if (!others.every((other) => jsonEqual(model?.[part], other[part]))) continue;
    Object.assign(shared, { [part]: first[part] });
    for (const version of versions) delete version[part];
  }
  return { shared, versions };
}

/** To the server, an empty list or map equals an absent one. */
export function comparable(version: Version): Version {
  return decode<Version>(version as JsonObject, VERSION, { omit: "empties" }).value;
}
