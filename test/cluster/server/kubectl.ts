import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

/** What a server makes up, and what stands for it in a comparison. */
const MADE_UP: [RegExp, string][] = [
  [/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g, "UID"],
  [/\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ/g, "TIME"],
  [/(resourceVersion: ")\d+/g, "$1N"],
  [/ (\d+m)?\d+s\b */g, " AGE "],
  [/\S*\/(LIVE|MERGED)-\d+(\S*)(\t.*)?/g, "$1$2"],
];

/** Runs `kubectl.sh` against one server, and gives all that it printed. */
export async function runKubectlScript(kubeconfig: string): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), "crdbox-kubectl-"));
  try {
    cpSync(fileURLToPath(new URL("kubectl.sh", import.meta.url)), join(folder, "kubectl.sh"));
    writeFileSync(join(folder, "kubeconfig"), kubeconfig);
    const env = {
      PATH: `${process.env.KUBEBUILDER_ASSETS}:${process.env.PATH}`,
      HOME: folder,
      KUBECONFIG: "kubeconfig",
    };
    const { stdout } = await promisify(execFile)("bash", ["kubectl.sh"], { cwd: folder, env });
    return MADE_UP.reduce((text, [pattern, stand]) => text.replace(pattern, stand), stdout);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
