import { basename } from "node:path";
import type { Judge } from "./judge.js";
import type { Run } from "./plan.js";

/** As jest, vitest and node:test have them. */
export interface TestFunctions {
  describe(name: string, body: () => void): unknown;
  it(name: string, body: () => Promise<void>): unknown;
}

/** Declares a block for each suite, one inside it for each variant, and a test for each case. */
export function declareRuns(runs: readonly Run[], judge: Judge, { describe, it }: TestFunctions): void {
  for (const [suite, suiteRuns] of groupBy(runs, (run) => run.suite)) {
    describe(suite.name ? `${suite.name} (${basename(suite.file)})` : suite.file, () => {
      for (const [variant, variantRuns] of groupBy(suiteRuns, (run) => run.variant)) {
        describe(basename(variant.file), () => {
          for (const run of variantRuns) it(`${run.testCase.operation}: ${run.testCase.name}`, () => check(run, judge));
        });
      }
    });
  }
}

async function check(run: Run, judge: Judge): Promise<void> {
  const { failure } = await judge(run);
  if (failure === undefined) return;
  const { suite, variant, testCase } = run;
  const error = new Error(`${suite.file}:${testCase.line}: ${testCase.name}\nvariant: ${variant.file}\n${failure}`);
  // The place to look at is the case, not the runner.
  error.stack = `Error: ${error.message}\n    at ${suite.file}:${testCase.line}:1`;
  throw error;
}

function groupBy<Key>(runs: readonly Run[], keyOf: (run: Run) => Key): Map<Key, Run[]> {
  const groups = new Map<Key, Run[]>();
  for (const run of runs) {
    const group = groups.get(keyOf(run)) ?? [];
    group.push(run);
    groups.set(keyOf(run), group);
  }
  return groups;
}
