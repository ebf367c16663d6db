import { dirname } from "node:path";
import { type CrdSource, type FoundCrd, type GateTables, generateFor } from "../catalogue/index.js";
import { InputError } from "../core/index.js";
import { hasVersions } from "./crd-edits.js";
import { suggestion } from "./file-format.js";
import { formatDemands, type Suite, type Warn } from "./suite.js";

/** The variants that a suite runs against. */
export function selectVariants(suite: Suite, source: CrdSource, tables: GateTables, warn: Warn): FoundCrd[] {
  const { file, line, crdName, gates } = suite;
  const candidates = source.named(crdName).map(requireVersions);
  const fitting = candidates.filter((variant) => gates.length === 0 || fits(variant, suite, tables));
  const selected = fitting.length > 0 ? fitting : madeFor(suite, source);

  if (selected.length === 0) {
    const problem = candidates.length > 0 ? `has the gates ${formatDemands(gates)}` : `is in ${source.description}`;
    warn({ file, line, message: `no runs: no manifest of ${crdName} ${problem}` });
  }
  if (gates.length > 0 && fitting.filter((crd) => tables.gatesOf(crd, dirname(file)) === "unknown").length > 1) {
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

export function requireVersions(crd: FoundCrd): FoundCrd {
  if (hasVersions(crd.manifest) && crd.manifest.spec.names?.plural) return crd;
  const { file, line } = crd.locate();
  throw new InputError("the CRD needs spec.names.plural and a list in spec.versions", { file, line });
}

/** Only a definition can make a variant for gates that no feature set combines. */
function madeFor({ crdName, gates }: Suite, source: CrdSource): FoundCrd[] {
  const definition = source.definitions.find(({ name }) => name === crdName);
  const featureGates = Object.fromEntries(gates.map(({ name, enabled }) => [name, enabled]));
  const made = definition && generateFor(definition, { featureGates });
  return made ? [made] : [];
}

function fits(variant: FoundCrd, { file, gates }: Suite, tables: GateTables): boolean {
  const known = tables.gatesOf(variant, dirname(file));
  if (known === "unknown") return true;
  if (known === "all on") return gates.every(({ enabled }) => enabled);
  const { states, origin } = known;
  const unknown = gates.find(({ name }) => !states.has(name));
  if (!unknown) return gates.every(({ name, enabled }) => states.get(name) === enabled);
  const reason = `unknown feature gate "${unknown.name}": it is not in ${origin}`;
  throw new InputError(reason + suggestion(unknown.name, states.keys()), { file, line: unknown.line });
}
