import type { ServerVersion } from "../versions.js";
import { checkConversion } from "./conversion.js";
import type { CostLedger } from "./cost.js";
import { type Crd, isEstablished, type Spec, type Version } from "./decoded.js";
import { toInternalVersions, type VersionParts } from "./internal-form.js";
import { checkPrinterColumn, checkScale } from "./json-paths.js";
import { checkGroup, checkLabel, checkNames } from "./names.js";
import { checkSchema } from "./schema.js";
import { checkSelectableFields } from "./selectable-fields.js";
import type { CrdSite } from "./site.js";
import { treeOf } from "./subschemas.js";
import { checkDeprecationWarning, checkVersionList } from "./versions.js";

/** A schema that was checked, and the names of the versions that have it. */
export interface CheckedSchema {
  versions: string[];
  ledger: CostLedger;
}

/** Where the parts of one version stand in the server's internal form, or those that all versions share. */
interface Holder {
  parts: VersionParts;
  site: CrdSite;
  /** The versions as written. */
  versions: Version[];
  isShared: boolean;
}

export function checkSpec(spec: Spec, site: CrdSite, server: ServerVersion): CheckedSchema[] {
  const written = spec.versions ?? [];
  const { shared, versions } = toInternalVersions(written);
  const versionsSite = site.child("versions");
  const schemas: CheckedSchema[] = [];

  checkGroup(spec.group, site.child("group"));
  site.child("scope").mustBeOneOf(["Cluster", "Namespaced"], spec.scope);
  checkSchemasArePresent(spec, versionsSite);
  const keywords = spec.preserveUnknownFields ? keywordsOf(written, site) : undefined;
  const mayBeUnstructured = !!keywords && !keywords.some((keyword) => /^(?:default$|x-kubernetes-)/.test(keyword));
  if (keywords?.includes("default")) {
    site.child("preserveUnknownFields").invalid(true, "must be false in order to use defaults in the schema");
  }
  for (const [index, version] of versions.entries()) {
    const versionSite = versionsSite.index(index);
    checkLabel(version.name ?? "", versionSite.child("name"));
    checkDeprecationWarning(version, versionSite.child("deprecationWarning"));
    const holder = { parts: version, site: versionSite, versions: written.slice(index, index + 1), isShared: false };
    schemas.push(...checkParts(holder, mayBeUnstructured, server));
  }
  checkVersionList(spec.versions && versions, versionsSite);
  if (written[0]?.name) checkLabel(written[0].name, site.child("version", ["versions", 0, "name"]));
  checkNames(spec.names ?? {}, site.child("names"));
  const sharedSite = site.writtenAt("versions", 0);
  schemas.push(
    ...checkParts({ parts: shared, site: sharedSite, versions: written, isShared: true }, mayBeUnstructured, server),
  );

  const { conversion = { strategy: "None" } } = spec;
  if (spec.preserveUnknownFields && conversion.strategy !== "None") {
    const strategy = site.child("conversion").child("strategy");
    strategy.invalid(conversion.strategy ?? "", "must be None if spec.preserveUnknownFields is true");
  }
  checkConversion(conversion, site.child("conversion"));
  return schemas;
}

function checkSchemasArePresent({ versions = [], preserveUnknownFields }: Spec, site: CrdSite): void {
  for (const [index, { schema, served }] of versions.entries()) {
    if (schema?.openAPIV3Schema) continue;
    const missing = site.index(index).child("schema").child("openAPIV3Schema");
    const detail = site.has.terseErrors ? "" : "schemas are required";
    const isExcused = site.unlessInherited("missingSchema", () => missing.required(detail));
    if (isExcused && served && !preserveUnknownFields) missing.required("because otherwise all fields are pruned");
  }
}

function keywordsOf(versions: Version[], site: CrdSite): string[] {
  return versions
    .flatMap((version) => treeOf({ schema: version.schema?.openAPIV3Schema ?? {}, site, role: "root" }))
    .flatMap(({ schema }) => Object.keys(schema));
}

function checkParts(holder: Holder, mayBeUnstructured: boolean, server: ServerVersion): CheckedSchema[] {
  const { parts, site, versions, isShared } = holder;
  const schema = parts.schema?.openAPIV3Schema;
  const schemaSite = site.child(isShared ? "validation" : "schema", ["schema"]).child("openAPIV3Schema");
  const hasStatus = versions.some(({ subresources }) => subresources?.status);
  const isUnchanged = (part: "schema" | "selectableFields") => site.context.stored?.hasSame(part, versions[0]) ?? false;
  const options = { hasStatus, mayBeUnstructured, isUnchanged: isUnchanged("schema") };
  const ledger = schema && checkSchema({ schema, site: schemaSite, role: "root" }, options, server);

  if (parts.subresources?.scale) checkScale(parts.subresources.scale, site.child("subresources").child("scale"));
  for (const [index, column] of (parts.additionalPrinterColumns ?? []).entries()) {
    checkPrinterColumn(column, site.child("additionalPrinterColumns").index(index));
  }
  if (parts.selectableFields?.length) {
    const fieldsSite = site.child("selectableFields");
    if (schema) checkSelectableFields(parts.selectableFields, schema, fieldsSite, isUnchanged("selectableFields"));
    else fieldsSite.invalid("", schemaIsElsewhere(holder));
  }
  return ledger ? [{ versions: versions.map(({ name = "" }) => name), ledger }] : [];
}

/** The server wants selectable fields beside their schema, so it refuses a CRD whose versions share only one of them. */
function schemaIsElsewhere({ site, isShared }: Holder): string {
  const { terseErrors } = site.has;
  const own = terseErrors ? "`version.schema.openAPIV3Schema`" : "version.schema.openAPIV3Schema";
  const condition = isShared ? "validations.schema is included" : `${own} is not included`;
  return `${terseErrors ? "" : "selectableFields "}may only be set when ${condition}`;
}

/** Until a CRD is established it has no objects, so its scope and kind may still change. */
export function checkSpecChange(spec: Spec, old: Crd, site: CrdSite): void {
  const mustStay = (at: CrdSite, read: (spec: Spec) => string | undefined) => {
    if (read(spec) !== read(old.spec ?? {})) at.invalid(read(spec) ?? "", "field is immutable");
  };
  if (isEstablished(old)) {
    mustStay(site.child("scope"), ({ scope }) => scope);
    mustStay(site.child("names").child("kind"), ({ names }) => names?.kind);
  }
  mustStay(site.child("group"), ({ group }) => group);
  mustStay(site.child("names").child("plural"), ({ names }) => names?.plural);
}
