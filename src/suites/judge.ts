import { memoize } from "../core/index.js";
import { KUBE_VERSIONS, type KubeVersion, serverVersion } from "../validation/index.js";
import type { Backend } from "./backend.js";
import type { Coverage } from "./coverage.js";
import { offlineBackend } from "./offline-backend.js";
import type { Run } from "./plan.js";
import { runCase } from "./run-case.js";

export interface RunResult {
  run: Run;
  failure?: string;
  /** The versions on which it fails, if it was run on several and does not fail on all. */
  kubeVersions?: KubeVersion[];
  /** For a failed run, the Kubernetes versions on which it passes. */
  passesOn: KubeVersion[];
}

export type Judge = (run: Run) => Promise<RunResult>;

export function backendJudge(backend: Backend): Judge {
  return async (run) => ({ run, failure: await runCase(run, backend), passesOn: [] });
}

/**
 * Runs on each of `versions`, with coverage on the first, and tries a failed run on the others too.
 * `versionOption` is what the user would set to choose one.
 */
export function offlineJudge(versions: readonly KubeVersion[], versionOption: string, coverage?: Coverage): Judge {
  const counting = coverage && versions[0] && offlineBackend(versions[0], coverage);
  const plain = memoize((version: KubeVersion) => offlineBackend(version));
  const failuresOn = async (run: Run, wanted: readonly KubeVersion[], first?: Backend) => {
    const failures = new Map<KubeVersion, string>();
    for (const [index, version] of wanted.entries()) {
      const failure = await runCase(run, (index === 0 && first) || plain(version));
      if (failure !== undefined) failures.set(version, failure);
    }
    return failures;
  };

  return async (run) => {
    const failures = await failuresOn(run, versions, counting);
    if (failures.size === 0) return { run, passesOn: [] };
    const others = KUBE_VERSIONS.filter((version) => !versions.includes(version));
    const elsewhere = await failuresOn(run, others);
    const passesOn = KUBE_VERSIONS.filter((version) => !failures.has(version) && !elsewhere.has(version));
    const lines = [folded(failures, versions.length)];
    if (passesOn.length > 0) {
      lines.push(`hint: it passes with ${versionOption} ${passesOn.join(" or ")}`);
      const holds = async (other: Run) => (await failuresOn(other, KUBE_VERSIONS)).size === 0;
      lines.push(...(await portableExpectation(run, passesOn, holds)));
    }
    const kubeVersions = failures.size < versions.length ? [...failures.keys()] : undefined;
    return { run, failure: lines.join("\n"), kubeVersions, passesOn };
  };
}

/** A failure that every version shares stands once, and any other names its versions. */
function folded(failures: ReadonlyMap<KubeVersion, string>, versionCount: number): string {
  const distinct = [...new Set(failures.values())];
  if (distinct.length === 1 && failures.size === versionCount) return distinct.join();
  const versionsWith = (text: string) => [...failures.keys()].filter((version) => failures.get(version) === text);
  return distinct.map((text) => `on ${versionsWith(text).join(", ")}: ${text}`).join("\n");
}

/** Advice for an expected error that quotes what differs between versions: the longest part of it that none does. */
async function portableExpectation(run: Run, passesOn: KubeVersion[], holds: (run: Run) => Promise<boolean>) {
  const key = run.testCase.expectedError ? "expectedError" : "expectedStatusError";
  const parts = run.testCase[key]?.trim().split(/(?<=: )/) ?? [];
  const cuts = parts.map((_, index) => index).slice(1);
  const candidates = [...cuts.map((cut) => parts.slice(cut)), ...cuts.reverse().map((cut) => parts.slice(0, cut))];
  for (const candidate of candidates.map((kept) => kept.join("").replace(/: $/, ""))) {
    if (!candidate || !(await holds({ ...run, testCase: { ...run.testCase, [key]: candidate } }))) continue;
    const isNewStyle = (version?: KubeVersion) => serverVersion(version).has.ruleErrorValues;
    const cause = KUBE_VERSIONS.every(
      (each) => passesOn.includes(each) === (isNewStyle(each) === isNewStyle(passesOn[0])),
    )
      ? "from 1.35, a rule's error shows the value itself, or nothing, in place of its type"
      : "the versions word this error differently";
    return [`hint: ${cause}. To pass on every version, write`, `  ${key}: ${JSON.stringify(candidate)}`];
  }
  return [];
}
