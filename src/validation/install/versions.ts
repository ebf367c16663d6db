import { utf8Length } from "../../formats/index.js";
import { VERSIONS } from "../go/crd-types.js";
import { STRINGS } from "../go/go-types.js";
import type { Version } from "./decoded.js";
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

/** The server fills in `status.storedVersions` with the first storage version, and then checks that too. */
export function checkStoredVersions(versions: Version[], crd: CrdSite): void {
  const site = crd.child("status.storedVersions", ["spec", "versions"]);
  const first = versions.find(({ storage }) => storage);
  if (!first) site.invalidAs(STRINGS, undefined, "must have at least one stored version");
  for (const [index, version] of versions.entries()) {
    if (!version.storage || version === first) continue;
    const detail = `must have the storage version ${version.name ?? ""}`;
    site.writtenAt(index, "storage").invalidAs(STRINGS, [first?.name ?? ""], detail);
  }
}
