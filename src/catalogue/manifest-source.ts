import { type CrdManifest, InputError, type InputLocation, isCrdManifest, memoize } from "../core/index.js";
import { findYamlFiles, readCrdFiles } from "../files/index.js";
import { hasVersions } from "../suites/crd-edits.js";
import { readText } from "../suites/disk.js";
import type { CrdSource, Variant } from "./sources.js";

/** The manifests in files, folders and globs. A file is parsed only once a CRD that it mentions is asked for. */
export function fileSource(paths: readonly string[]): CrdSource {
  const files = findYamlFiles(paths);
  const textOf = memoize(readText);
  const crdsIn = memoize((path: string) => readCrdFiles([path]));
  const mayHold = (text: string, crdName: string) =>
    text.includes(crdName) && text.includes("CustomResourceDefinition");
  const variantsOf = memoize((crdName: string) =>
    files
      .filter(({ path, explicit }) => explicit || mayHold(textOf(path), crdName))
      .flatMap(({ path }) => crdsIn(path))
      .filter(({ manifest }) => manifest.metadata?.name === crdName)
      .map(({ file, manifest, document }) => variantOf(manifest, { file, line: document.line })),
  );
  return { description: paths.join(", "), variantsOf };
}

export function objectSource(manifests: readonly CrdManifest[]): CrdSource {
  const variants = manifests.map((manifest, index) => {
    if (isCrdManifest(manifest))
      return variantOf(manifest, { file: `${manifest.metadata?.name} (manifest ${index + 1})` });
    throw new InputError("`crds` takes paths, CRD manifests and definitions, and was given something else");
  });
  return {
    description: "the given manifests",
    variantsOf: (crdName) => variants.filter(({ manifest }) => manifest.metadata?.name === crdName),
  };
}

function variantOf(manifest: CrdManifest, location: InputLocation & { file: string }): Variant {
  if (hasVersions(manifest) && manifest.spec.names?.plural) return { file: location.file, manifest };
  throw new InputError("the CRD needs spec.names.plural and a list in spec.versions", location);
}
