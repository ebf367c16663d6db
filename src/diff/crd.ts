import type { CrdManifest, CrdNames, CrdVersion } from "../core/index.js";
import { jsonEqual } from "../core/index.js";
import { breaking, compareOffers, compareSetting, type Finding, safe } from "./finding.js";
import { compareSchemas } from "./schema.js";

/** A difference between two revisions of a CRD. */
export interface CrdChange {
  /** The CRD's name. */
  crd: string;
  /** The API version, such as `v1`. Empty for a change to the CRD as a whole. */
  version: string;
  /** The field, such as `spec.ports[*].name`. Empty for a change outside the schema or at its root. */
  path: string;
  /** Whether an object or a client that worked before may stop working. */
  breaking: boolean;
  message: string;
}

type Spec = CrdManifest["spec"];

export function changeOf(crd: string, version: string, finding: Finding & { path?: string }): CrdChange {
  return { crd, version, path: finding.path ?? "", breaking: finding.breaking, message: finding.message };
}

export function compareCrd({ spec: before }: CrdManifest, { spec: after, metadata }: CrdManifest): CrdChange[] {
  const versionNames = new Set([...before.versions, ...after.versions].map(({ name }) => name));
  const find = (spec: Spec, name: string) => spec.versions.find((version) => version.name === name);
  return [
    ...compareSpecs(before, after).map((finding) => changeOf(metadata.name, "", finding)),
    ...[...versionNames].flatMap((name) =>
      compareVersions(find(before, name), find(after, name)).map((finding) => changeOf(metadata.name, name, finding)),
    ),
  ];
}

function compareSpecs(before: Spec, after: Spec): Finding[] {
  const storage = (spec: Spec) => spec.versions.find((version) => version.storage)?.name;
  const strategy = (spec: Spec) => spec.conversion?.strategy ?? "None";
  const preserves = (spec: Spec) => spec.preserveUnknownFields ?? false;
  const webhookChanged =
    strategy(before) === strategy(after) && !jsonEqual(before.conversion?.webhook, after.conversion?.webhook);
  return [
    ...compareSetting("group", before.group, after.group, true),
    ...compareSetting("scope", before.scope, after.scope, true),
    ...compareNames(before.names, after.names),
    ...compareSetting("storage version", storage(before), storage(after), false),
    ...compareSetting("conversion strategy", strategy(before), strategy(after), true),
    ...(webhookChanged ? [safe("conversion webhook changed")] : []),
    ...compareSetting("preserveUnknownFields", preserves(before), preserves(after), !preserves(after)),
  ];
}

function compareNames(before: CrdNames, after: CrdNames): Finding[] {
  const singular = (names: CrdNames) => names.singular || names.kind.toLowerCase();
  const listKind = (names: CrdNames) => names.listKind || `${names.kind}List`;
  return [
    ...compareSetting("kind", before.kind, after.kind, true),
    ...compareSetting("list kind", listKind(before), listKind(after), true),
    ...compareSetting("plural name", before.plural, after.plural, true),
    ...compareSetting("singular name", singular(before), singular(after), true),
    ...compareOffers("short name", before.shortNames, after.shortNames),
    ...compareOffers("category", before.categories, after.categories),
  ];
}

function compareVersions(before: CrdVersion | undefined, after: CrdVersion | undefined): Finding[] {
  if (!before) return [safe("version added")];
  if (!after)
    return [breaking(before.served ? "version removed" : "version removed: storage may still hold objects of it")];

  const selectable = (version: CrdVersion) => version.selectableFields?.map(({ jsonPath }) => jsonPath);
  const sameColumns = jsonEqual(before.additionalPrinterColumns ?? [], after.additionalPrinterColumns ?? []);
  return [
    ...compareLifecycle(before, after),
    ...compareSubresources(before.subresources ?? {}, after.subresources ?? {}),
    ...compareOffers("selectable field", selectable(before), selectable(after)),
    ...(sameColumns ? [] : [safe("printer columns changed")]),
    ...compareSchemas(before.schema?.openAPIV3Schema, after.schema?.openAPIV3Schema),
  ];
}

function compareLifecycle(before: CrdVersion, after: CrdVersion): Finding[] {
  const findings: Finding[] = [];
  if (before.served && !after.served) findings.push(breaking("version is no longer served"));
  if (!before.served && after.served) findings.push(safe("version is now served"));
  if (!before.deprecated && after.deprecated) findings.push(safe("version is now deprecated"));
  if (before.deprecated && !after.deprecated) findings.push(safe("version is no longer deprecated"));
  return [
    ...findings,
    ...compareSetting("deprecation warning", before.deprecationWarning, after.deprecationWarning, false),
  ];
}

type Subresources = NonNullable<CrdVersion["subresources"]>;

function compareSubresources(before: Subresources, after: Subresources): Finding[] {
  const findings: Finding[] = [];
  if (before.status && !after.status) findings.push(breaking("status subresource removed"));
  if (!before.status && after.status) {
    findings.push(breaking("status subresource added: create and update now ignore status"));
  }
  if (before.scale && !after.scale) findings.push(breaking("scale subresource removed"));
  if (!before.scale && after.scale) findings.push(safe("scale subresource added"));
  if (before.scale && after.scale) {
    for (const key of ["specReplicasPath", "statusReplicasPath", "labelSelectorPath"] as const) {
      const old = before.scale[key];
      findings.push(...compareSetting(`scale ${key}`, old, after.scale[key], old !== undefined));
    }
  }
  return findings;
}
