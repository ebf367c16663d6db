import { describeSuites } from "crdbox/testing";
import { backupCrd } from "../examples/own-crd/backup.js";
import { generateFolder } from "../src/commands/gen/generate-folder.js";

describeSuites("examples/own-crd/tests", { describe, it, crds: backupCrd });

it("the example's committed manifests are up to date", () => {
  const sources = [{ file: "backup.ts", definitions: [backupCrd] }];
  const { paths, changes } = generateFolder(sources, { out: "examples/own-crd/manifests", check: true });
  expect(paths).toHaveLength(2);
  expect(changes).toEqual([]);
});
