import { type CrdManifest, formatPath, InputError, type InputLocation, type Path } from "../../core/index.js";
import { CRD } from "../go/crd-types.js";
import { decode, type StructOptions } from "../go/struct-decode.js";
import { DecodeError, toWireValue } from "../go/wire-value.js";
import type { Crd } from "./decoded.js";

const API_VERSION = "apiextensions.k8s.io/v1";

/**
 * A CRD as the server decodes it, without unknown fields, nulls and zero values, for tools that only read it.
 * Throws `InputError` if a value has the wrong type or the CRD's outline is missing. It may still be invalid.
 */
export function asManifest(
  input: unknown,
  locate: (path: Path) => InputLocation = () => ({}),
  options?: StructOptions,
): CrdManifest {
  try {
    const crd = decode<Crd>(toWireValue(input), CRD, options).value;
    requireOutline(crd);
    return crd as CrdManifest;
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    throw new InputError(`${formatPath(error.path) || "the CRD"}: ${error.message}`, locate(error.path));
  }
}

function requireOutline({ apiVersion, metadata, spec }: Crd): void {
  if (apiVersion !== API_VERSION) throw new DecodeError(`must be ${API_VERSION}`, ["apiVersion"]);
  const versions = spec?.versions ?? [];
  const outline: [unknown, Path][] = [
    [metadata?.name, ["metadata", "name"]],
    [spec?.group, ["spec", "group"]],
    [spec?.names?.kind, ["spec", "names", "kind"]],
    [spec?.scope, ["spec", "scope"]],
    [versions.length, ["spec", "versions"]],
    ...versions.map(({ name }, index): [unknown, Path] => [name, ["spec", "versions", index, "name"]]),
  ];
  const missing = outline.find(([value]) => !value);
  if (missing) throw new DecodeError("is missing", missing[1]);
}
