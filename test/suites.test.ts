import { describeSuites } from "crdbox/testing";
import { testPaths } from "../src/commands/test/index.js";

describeSuites("testdata", { describe, it });

test("the suites see every CEL rule of every built-in kind both pass and reject", async () => {
  const warn = jest.fn();
  const { coverage } = await testPaths(["testdata"], {
    kubeVersions: ["1.34"],
    coverage: { keywords: ["rule"] },
    warn,
  });
  expect(coverage.filter(({ passed, rejected }) => passed === 0 || rejected === 0)).toEqual([]);
  // MachineConfig, the sixth kind, has no rule.
  expect(new Set(coverage.map(({ crd }) => crd)).size).toBe(5);
  expect(warn).not.toHaveBeenCalled();
}, 60_000);
