// Writes manifests/ and data/built-in/ from the built-in definitions.

import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { BUILT_IN_FOLDER } from "../src/catalogue/built-in.js";
import { builtInDataOf } from "../src/catalogue/built-in-definitions.js";
import { reportGeneration } from "../src/cli/reports/generation.js";
import { generateFolder } from "../src/commands/gen/generate-folder.js";
import { machineConfigurationCrds } from "../src/types/index.js";
import { KUBE_VERSIONS } from "../src/validation/versions.js";

const out = relative(".", fileURLToPath(new URL("../manifests", import.meta.url))) || ".";
const source = { file: "machineconfiguration-v1.ts", definitions: machineConfigurationCrds };

// The oldest server accepts the least.
reportGeneration(generateFolder([source], { out, kubeVersion: KUBE_VERSIONS[0] }), {});

const dataFolder = join(out, "..", BUILT_IN_FOLDER);
const files = machineConfigurationCrds.map((crd) => [`${crd.kind}.json`, JSON.stringify(builtInDataOf(crd))] as const);
rmSync(dataFolder, { recursive: true, force: true });
mkdirSync(dataFolder, { recursive: true });
for (const [name, text] of files) writeFileSync(join(dataFolder, name), `${text}\n`);
