import { utf8Length } from "../../formats/index.js";
import { VERSIONS } from "../go/crd-types.js";
import { STRINGS } from "../go/go-types.js";
import type { Crd, Version } from "./decoded.js";
import type { CrdSite } from "./site.js";

const MAX_WARNING_BYTES = 256;
const UNPRINTABLE = /[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/u;

export function checkDeprecationWarning({ deprecated, deprecationWarning: warning }: Version, site: CrdSite): void {
  if (warning === undefined) return;
  if (!deprecated) {
    site.invalid(warning, "can only be set for deprecated versions");
    return;
  }
  if (utf8Length(warning) > MAX_WARNING_BYTES) site.invalid(warning, `must be <= ${MAX_WARNING_BYTES} characters long`);
  if (warning === "") site.invalid(warning, "must not be an empty string");
  const unprintable = warning.search(UNPRINTABLE);
  if (unprintable < 0) return;
  const offset = utf8Length(warning.slice(0, unprintable));
  site.invalid(
    warning,
    `must only contain printable UTF-8 characters; non-printable character found at index ${offset}`,
  );
}

export function checkVersionList(versions: Version[] | undefined, site: CrdSite): void {
  const names = (versions ?? []).map(({ name }) => name);
  if (new Set(names).size < names.length) site.invalidAs(VERSIONS, versions, "must contain unique version names");
  if (versions?.filter(({ storage }) => storage).length !== 1) {
    site.invalidAs(VERSIONS, versions, "must have exactly one version marked as storage version");
  }
}

/** On every write, the server adds the first storage version to those that it has stored objects in. */
export function storedVersionsOf({ spec }: Crd, old: Crd | undefined): string[] {
  const earlier = old?.status?.storedVersions ?? [];
  const current = spec?.versions?.find(({ storage }) => storage);
  return !current || earlier.includes(current.name ?? "") ? earlier : [...earlier, current.name ?? ""];
}

export function checkStoredVersions(crd: Crd, root: CrdSite): void {
  const site = root.child("status.storedVersions", ["spec", "versions"]);
  const stored = storedVersionsOf(crd, root.context.stored?.crd);
  const versions = crd.spec?.versions ?? [];
  if (stored.length === 0) site.invalidAs(STRINGS, undefined, "must have at least one stored version");
  for (const [index, { storage, name = "" }] of versions.entries()) {
    if (!storage || stored.includes(name)) continue;
    site.writtenAt(index, "storage").invalidAs(STRINGS, stored, `must have the storage version ${name}`);
  }
  for (const [index, version] of stored.entries()) {
    if (versions.some(({ name = "" }) => name === version)) continue;
    const detail = site.has.storedVersionAdvice
      ? `missing from spec.versions; ${version} was previously a storage version, and must remain in spec.versions until a storage migration ensures no data remains persisted in ${version} and removes ${version} from status.storedVersions`
      : "must appear in spec.versions";
    root.child(`status.storedVersions[${index}]`, ["spec", "versions"]).invalid(version, detail);
  }
}
