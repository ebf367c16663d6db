import { InputError } from "./core/input-error.js";
import type { CrdManifest } from "./core/manifest.js";
import { declareRuns, type TestFunctions } from "./runner/adapter.js";
import { offlineJudge } from "./runner/judge.js";
import { fileSource, objectSource } from "./runner/manifest-source.js";
import type { CrdMatchers } from "./runner/matchers.js";
import { planRuns } from "./runner/plan.js";
import { type CrdSource, joinSources } from "./runner/sources.js";
import { formatWarning, type SuiteWarning } from "./runner/suite.js";
import { readSuites } from "./runner/suite-files.js";
import { type CrdDefinition, isCrdDefinition } from "./schema/definition.js";
import { builtInGates } from "./testing/built-in-gates.js";
import { builtInSource, definitionSource } from "./testing/definitions.js";
import { type KubeVersion, serverVersion } from "./validation/versions.js";

export { type CrdMatchers, matchers } from "./runner/matchers.js";

declare global {
  namespace jest {
    interface Matchers<R> extends CrdMatchers<R> {}
  }
}

/** The path of a manifest file, folder or glob; a manifest; or a definition. */
export type CrdInput = string | CrdManifest | CrdDefinition;

export interface SuiteOptions extends TestFunctions {
  /** Default: `../../zz_generated.crd-manifests` beside a suite, or else the built-in definitions. */
  crds?: CrdInput | readonly CrdInput[];
  /** Default: `"1.34"`. */
  kubeVersion?: KubeVersion;
  /** Default: `console.warn`. */
  onWarning?(message: string): void;
}

/** Declares a test for each case of the suites in `paths` and each manifest that fits. Throws if there is none. */
export function describeSuites(paths: string | readonly string[], options: SuiteOptions): void {
  if (typeof options?.describe !== "function" || typeof options.it !== "function") {
    throw new TypeError(
      "describeSuites needs your test framework's functions: describeSuites(paths, { describe, it })",
    );
  }
  const { crds, kubeVersion, onWarning = console.warn } = options;
  const judge = offlineJudge(serverVersion(kubeVersion).name, "kubeVersion");
  const warn = (warning: SuiteWarning) => onWarning(formatWarning(warning));
  const places = [paths].flat();
  const { runs } = planRuns(readSuites(places, warn), {
    crds: crds === undefined ? undefined : sourceOf([crds].flat()),
    builtInCrds: builtInSource(),
    builtInGates: builtInGates(),
    warn,
  });
  if (runs.length === 0) {
    throw new InputError(`no runs: found no suite with a case and a fitting manifest in ${places.join(", ")}`);
  }
  declareRuns(runs, judge, options);
}

function sourceOf(inputs: readonly CrdInput[]): CrdSource {
  const paths = inputs.filter((input) => typeof input === "string");
  const definitions = inputs.filter(isCrdDefinition);
  const manifests = inputs.filter(
    (input): input is CrdManifest => typeof input !== "string" && !isCrdDefinition(input),
  );
  return joinSources([
    ...(paths.length > 0 ? [fileSource(paths)] : []),
    ...(definitions.length > 0 ? [definitionSource(definitions, "the given definitions")] : []),
    ...(manifests.length > 0 ? [objectSource(manifests)] : []),
  ]);
}
