import { type CrdManifest, type CrdNames, type CrdVersion, jsonEqual, withDefaultNames } from "../core/index.js";
import { breaking, compareOffers, compareSetting, type Finding, safe } from "./finding.js";
import { compareSchemas } from "./schema.js";
import { compareWithStorage, type VersionFinding } from "./storage.js";

type Spec = CrdManifest["spec"];

export function compareCrd({ spec: before }: CrdManifest, { spec: after }: CrdManifest): VersionFinding[] {
  const versionNames = new Set([...before.versions, ...after.versions].map(({ name }) => name));
  const find = (spec: Spec, name: string) => spec.versions.find((version) => version.name === name);
  const losses = compareWithStorage(before, after);
  return [
    ...compareSpecs(before, after).map((finding) => ({ version: "", ...finding })),
    ...[...versionNames].flatMap((version) => [
      ...compareVersions(find(before, version), find(after, version)).map((finding) => ({ version, ...finding })),
      ...losses.filter((loss) => loss.version === version),
    ]),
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
    ...compareNames(withDefaultNames(before.names), withDefaultNames(after.names)),
    ...compareSetting("storage version", storage(before), storage(after), false),
    ...compareSetting("conversion strategy", strategy(before), strategy(after), true),
    ...(webhookChanged ? [safe("conversion webhook changed")] : []),
    ...compareSetting("preserveUnknownFields", preserves(before), preserves(after), !preserves(after)),
  ];
}

function compareNames(before: CrdNames, after: CrdNames): Finding[] {
  return [
    ...compareSetting("kind", before.kind, after.kind, true),
    ...compareSetting("list kind", before.listKind, after.listKind, true),
    ...compareSetting("plural name", before.plural, after.plural, true),
    ...compareSetting("singular name", before.singular, after.singular, true),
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
