import type { CrdManifest } from "../core/index.js";
import { buildManifest } from "../crdgen/manifest.js";
import { machineConfigurationCrds } from "../types/index.js";

export const builtinKinds: readonly string[] = machineConfigurationCrds.map(({ kind }) => kind);

const manifests = new Map<string, CrdManifest | undefined>();

/** The built-in CRD of a kind, with exactly `gates` on. */
export function builtinCrd(kind: string, gates: ReadonlySet<string>): CrdManifest | undefined {
  const key = JSON.stringify([kind, ...gates]);
  if (!manifests.has(key)) {
    const definition = machineConfigurationCrds.find((candidate) => candidate.kind === kind);
    manifests.set(key, definition && buildManifest(definition, gates));
  }
  return manifests.get(key);
}
