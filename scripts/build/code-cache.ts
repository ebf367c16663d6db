import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync } from "node:fs";
import { resolve } from "node:path";

/** V8 compiles a function at its first call, so the bytecode is saved after a typical run. */
const TYPICAL_RUN = [
  "validate",
  "--feature-set=TechPreviewNoUpgrade",
  "--crd=examples/own-crd/manifests/example.com_backups-Stable.yaml",
  "examples/own-crd/nightly.yaml",
  "scripts/build/typical.yaml",
];

/** Writes the executable `main.js` beside the bundle, and the bytecode that it starts from. */
export function writeLauncher(folder: string): void {
  const launcher = resolve(folder, "main.js");
  copyFileSync("scripts/build/launcher.cjs", launcher);
  chmodSync(launcher, 0o755);
  execFileSync(process.execPath, ["scripts/build/save-bytecode.cjs", ...TYPICAL_RUN], {
    env: { ...process.env, LAUNCHER: launcher },
    stdio: ["ignore", "ignore", "inherit"],
  });
}
