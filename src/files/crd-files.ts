import { type CrdManifest, isCrdManifest } from "../core/index.js";
import { readSource, splitDocuments, type YamlDocument, YamlError } from "../yaml/index.js";
import type { Input } from "./input.js";
import { type ListedObject, objectsIn } from "./objects.js";

export const CRD_KIND = "CustomResourceDefinition";

export interface CrdFile {
  manifest: CrdManifest;
  file: string;
  /** Paths are relative to the CRD, also when it is an item of a list. */
  document: YamlDocument;
}

function documentOf(whole: YamlDocument, { value, path }: ListedObject): YamlDocument {
  if (path.length === 0) return whole;
  const locate: YamlDocument["locate"] = (inner) => whole.locate([...path, ...inner]);
  return {
    value,
    locate,
    warnings: [],
    get line() {
      return locate([]).line;
    },
  };
}

/** The CRDs in a text, and the broken documents that may be CRDs. With `strict`, all broken documents. */
export function* scanCrds(text: Iterable<string>, file: string, strict = false): Generator<CrdFile | YamlError> {
  for (const source of splitDocuments(text)) {
    if (!strict && !source.text.includes(CRD_KIND)) continue;
    const document = readSource(source, file);
    if (document instanceof YamlError) yield document;
    else if (document) {
      for (const object of objectsIn(document.value)) {
        const manifest: unknown = object.value;
        if (isCrdManifest(manifest)) yield { manifest, file, document: documentOf(document, object) };
      }
    }
  }
}

/** Other documents are ignored, and in a folder they may even be broken. */
export function crdsInFiles(files: readonly Input[]): CrdFile[] {
  return files.flatMap(({ path, explicit, text }) =>
    Array.from(scanCrds(text(), path, explicit), (found) => {
      if (found instanceof YamlError) throw found;
      return found;
    }),
  );
}
