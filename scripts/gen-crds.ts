// Writes manifests/ from the built-in definitions.

import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { reportGeneration } from "../src/cli/reports/generation.js";
import { generateFolder } from "../src/commands/gen/generate-folder.js";
import { machineConfigurationCrds } from "../src/types/index.js";
import { KUBE_VERSIONS } from "../src/validation/versions.js";

const out = relative(".", fileURLToPath(new URL("../manifests", import.meta.url))) || ".";
const source = { file: "machineconfiguration-v1.ts", definitions: machineConfigurationCrds };

// The oldest server accepts the least.
reportGeneration(generateFolder([source], { out, kubeVersion: KUBE_VERSIONS[0] }), {});
