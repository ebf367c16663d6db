import { builtInGates } from "./catalogue/built-in-gates.js";
import { builtInSource, definitionSource } from "./catalogue/definitions.js";
import { fileSource, objectSource } from "./catalogue/manifest-source.js";
import { type CrdSource, joinSources } from "./catalogue/sources.js";
import type { CrdManifest } from "./core/index.js";
import { InputError } from "./core/index.js";
import { type CrdDefinition, isCrdDefinition } from "./schema/definition.js";
import { declareRuns, type TestFunctions } from "./suites/adapter.js";
import { offlineJudge } from "./suites/judge.js";
import type { CrdMatchers } from "./suites/matchers.js";
import { planRuns } from "./suites/plan.js";
import { formatWarning, type SuiteWarning } from "./suites/suite.js";
import { readSuites } from "./suites/suite-files.js";
import { type KubeVersion, serverVersion } from "./validation/index.js";

export { type CrdMatchers, matchers } from "./suites/matchers.js";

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
