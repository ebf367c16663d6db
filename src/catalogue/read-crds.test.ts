import { readCrds } from "./read-crds.js";

const EXAMPLE = "examples/own-crd";

test("other documents are passed over", async () => {
  const crds = await readCrds([EXAMPLE]);
  expect(crds.map(({ manifest }) => manifest.metadata.name)).toEqual(["backups.example.com", "backups.example.com"]);
});

test("input without a CRD is refused", async () => {
  await expect(readCrds([`${EXAMPLE}/nightly.yaml`])).rejects.toThrow("no CustomResourceDefinition in");
});
