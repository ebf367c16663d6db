import type { CrdSource, GateStates, GateTable, Variant } from "../catalogue/sources.js";
import { InputError } from "../core/index.js";
import { featureSetsOf, majorVersionsOf, profileKeys } from "../variants/annotations.js";
import { suggestion } from "./file-format.js";
import { formatDemands, type Suite, type Warn } from "./suite.js";

const ALL_GATES_ON = "CustomNoUpgrade";

export interface GateLookup {
  /** The gate files above the suite, if there are any. */
  files(): GateTable | undefined;
  builtIn: GateTable;
}

/** The variants that a suite runs against. */
export function selectVariants(suite: Suite, source: CrdSource, lookup: GateLookup, warn: Warn): Variant[] {
  const { file, line, crdName, gates } = suite;
  const candidates = source.variantsOf(crdName);
  const fitting = candidates.filter((variant) => gates.length === 0 || fits(variant, suite, lookup));
  const made = fitting.length === 0 ? source.makeVariant?.(crdName, gates) : undefined;
  const selected = made ? [made] : fitting;

  if (selected.length === 0) {
    const problem = candidates.length > 0 ? `has the gates ${formatDemands(gates)}` : `is in ${source.description}`;
    warn({ file, line, message: `no runs: no manifest of ${crdName} ${problem}` });
  }
  if (gates.length > 0 && selected.filter((variant) => !variant.gates && !firstProfile(variant)).length > 1) {
    const message = `the manifests of ${crdName} name no cluster profile, so all fit the gates: test their definition instead`;
    warn({ file, line, message });
  }
  for (const { manifest, file: crdFile } of selected) {
    const versions = manifest.spec.versions.map(({ name }) => name);
    if (suite.version === undefined || versions.includes(suite.version)) continue;
    throw new InputError(`${crdFile} has no version ${suite.version}, only ${versions.join(", ")}`, { file, line });
  }
  return selected;
}

function fits(variant: Variant, suite: Suite, lookup: GateLookup): boolean {
  const { annotations } = variant.manifest.metadata;
  const profile = firstProfile(variant);
  const files = profile === undefined ? undefined : lookup.files();
  if (variant.gates && !files) return satisfies(variant.gates, suite, "the definition's gates");
  if (featureSetsOf(annotations).includes(ALL_GATES_ON)) return suite.gates.every(({ enabled }) => enabled);
  // A manifest that names no profile says nothing about its gates.
  if (profile === undefined) return true;
  const table = files ?? lookup.builtIn;
  return satisfies(statesIn(table, profile, variant), suite, table.description);
}

function firstProfile({ manifest }: Variant): string | undefined {
  const { annotations } = manifest.metadata;
  return profileKeys(annotations).find((key) => String(annotations?.[key]) === "true");
}

function statesIn(table: GateTable, profile: string, { file, manifest }: Variant): GateStates {
  const { annotations } = manifest.metadata;
  const releases = majorVersionsOf(annotations);
  const rows = table.rows.filter(
    ({ profiles, majorVersions }) =>
      profiles.includes(profile) &&
      (releases.length === 0 || majorVersions.length === 0 || majorVersions.some((major) => releases.includes(major))),
  );
  const featureSets = featureSetsOf(annotations);
  const [row] = featureSets.flatMap((name) => rows.filter(({ featureSet }) => featureSet === name));
  if (row) return row.gates;
  throw new InputError(`found no gates for ${featureSets.join(", ")} and ${profile} in ${table.description}`, { file });
}

function satisfies(states: GateStates, { file, gates }: Suite, origin: string): boolean {
  const unknown = gates.find(({ name }) => !states.has(name));
  if (!unknown) return gates.every(({ name, enabled }) => states.get(name) === enabled);
  const hint = suggestion(unknown.name, [...states.keys()]);
  throw new InputError(`unknown feature gate "${unknown.name}": it is not in ${origin}${hint}`, {
    file,
    line: unknown.line,
  });
}
