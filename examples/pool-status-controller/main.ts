import { KubeConfig } from "@kubernetes/client-node";
import { machineConfigurationFeatures } from "crdbox/machineconfiguration/v1";
import { runController } from "./controller.js";

const [kubeconfigPath, ...gateNames] = process.argv.slice(2);
const known = machineConfigurationFeatures.gates;
const gates = known.filter((gate) => gateNames.includes(gate));
if (!kubeconfigPath || gates.length < new Set(gateNames).size) {
  console.error(`usage: main.ts KUBECONFIG [GATE...]\ngates: ${known.join(", ")}`);
  process.exit(2);
}

const kubeConfig = new KubeConfig();
try {
  kubeConfig.loadFromFile(kubeconfigPath);
} catch (error) {
  console.error(`cannot load ${kubeconfigPath}: ${error}`);
  process.exit(2);
}
const interrupt = new AbortController();
for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => interrupt.abort());
await runController(kubeConfig, { gates, signal: interrupt.signal, log: console.log });
