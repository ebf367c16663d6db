import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { builtinCrd, builtinKinds } from "../../src/repository/builtin-crds.js";
import { machineConfigurationFeatures } from "../../src/types/features.js";

const { gates } = machineConfigurationFeatures;

const withoutDescriptions = (key: string, value: unknown) =>
  key === "description" && typeof value === "string" ? undefined : value;

/**
 * Writes the built-in CRDs for every combination of gates, and gives the source of a module that stands in for
 * `builtin-crds.ts` by reading them. The command line then starts without TypeBox, which is slow to load.
 */
export function writePrebuiltCrds(folder: string): string {
  mkdirSync(join(folder, "builtin"), { recursive: true });
  const texts: string[] = [];
  const fileNumberOf = (kind: string, gateBits: number) => {
    const crd = builtinCrd(kind, new Set(gates.filter((_, bit) => gateBits & (1 << bit))));
    if (!crd) return null;
    const text = JSON.stringify(crd, withoutDescriptions);
    if (!texts.includes(text)) writeFileSync(join(folder, "builtin", `${texts.push(text) - 1}.json`), text);
    return texts.indexOf(text);
  };
  const fileNumbers = builtinKinds.map((kind) =>
    Array.from({ length: 2 ** gates.length }, (_, bits) => fileNumberOf(kind, bits)),
  );
  return `
    export const builtinKinds = ${JSON.stringify(builtinKinds)};
    export function builtinCrd(kind, enabled) {
      const bits = ${JSON.stringify(gates)}.reduce((sum, gate, bit) => sum + (enabled.has(gate) << bit), 0);
      const number = ${JSON.stringify(fileNumbers)}[builtinKinds.indexOf(kind)]?.[bits];
      return number == null ? undefined : module.require(\`./builtin/\${number}.json\`);
    }`;
}
