import { dirname, join, resolve } from "node:path";
import { isObject } from "../core/index.js";
import { findYamlFiles } from "../files/index.js";
import { isFolder } from "../suites/disk.js";
import { fileFormat } from "../suites/file-format.js";
import { featureSetsOf, majorVersionsOf, profileKeys } from "../variants/annotations.js";
import { readYamlFile } from "../yaml/index.js";
import type { GateRow, GateTable } from "./sources.js";

type NamedGates = { name: string }[] | null;

interface GateFile {
  metadata: { annotations: Record<string, string> };
  status: { featureGates: [{ enabled?: NamedGates; disabled?: NamedGates }] };
}

const holding = (properties: object) => ({ type: "object", properties, required: Object.keys(properties) });
const namedGates = { type: "array", nullable: true, items: holding({ name: { type: "string" } }) };
const gateLists = { type: "object", properties: { enabled: namedGates, disabled: namedGates } };

const checkGateFile = fileFormat<GateFile>(
  "feature gate file",
  holding({
    metadata: holding({ annotations: { type: "object" } }),
    status: holding({ featureGates: { type: "array", minItems: 1, items: gateLists } }),
  }),
);

/** The nearest `payload-manifests/featuregates` in or above a folder. */
export function findGateFolder(start: string): string | undefined {
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    const candidate = join(folder, "payload-manifests", "featuregates");
    if (isFolder(candidate)) return candidate;
    if (folder === dirname(folder)) return undefined;
  }
}

export function readGateFolder(folder: string): GateTable {
  const rows = findYamlFiles([folder]).flatMap(({ path }) =>
    readYamlFile(path)
      .filter(({ value }) => isObject(value) && value.kind === "FeatureGate")
      .flatMap((document) => rowsOf(checkGateFile(document, path))),
  );
  return { description: folder, rows };
}

function rowsOf({ metadata: { annotations }, status }: GateFile): GateRow[] {
  const [{ enabled, disabled }] = status.featureGates;
  const states = (gates: NamedGates | undefined, isOn: boolean) =>
    (gates ?? []).map(({ name }) => [name, isOn] as const);
  const gates = new Map([...states(enabled, true), ...states(disabled, false)]);
  const [profiles, majorVersions] = [profileKeys(annotations), majorVersionsOf(annotations)];
  return featureSetsOf(annotations).map((featureSet) => ({ profiles, featureSet, majorVersions, gates }));
}
