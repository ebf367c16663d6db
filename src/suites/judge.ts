import { KUBE_VERSIONS, type KubeVersion } from "../validation/index.js";
import type { Backend } from "./backend.js";
import type { Coverage } from "./coverage.js";
import { offlineBackend } from "./offline-backend.js";
import type { Run } from "./plan.js";
import { runCase } from "./run-case.js";

export interface RunResult {
  run: Run;
  failure?: string;
  /** For a failed run, the other Kubernetes versions on which it passes. */
  passesOn: KubeVersion[];
}

export type Judge = (run: Run) => Promise<RunResult>;

export function backendJudge(backend: Backend): Judge {
  return async (run) => ({ run, failure: await runCase(run, backend), passesOn: [] });
}

/** Tries a failed run on the other versions too. `versionOption` is what the user would set to choose one. */
export function offlineJudge(kubeVersion: KubeVersion, versionOption: string, coverage?: Coverage): Judge {
  const backend = offlineBackend(kubeVersion, coverage);
  const others = KUBE_VERSIONS.filter((version) => version !== kubeVersion).map((version) => ({
    version,
    backend: offlineBackend(version),
  }));
  return async (run) => {
    const failure = await runCase(run, backend);
    if (failure === undefined) return { run, passesOn: [] };
    const passesOn: KubeVersion[] = [];
    for (const other of others) {
      if ((await runCase(run, other.backend)) === undefined) passesOn.push(other.version);
    }
    const hint = passesOn.length > 0 ? `\nhint: it passes with ${versionOption} ${passesOn.join(" or ")}` : "";
    return { run, failure: failure + hint, passesOn };
  };
}
