import { type CrdManifest, isCrdManifest, isObject, type Path } from "../core/index.js";
import { type Input, objectsIn } from "../files/index.js";
import { readSource, type Source, type SourceDocument, splitDocuments, YamlError } from "../yaml/index.js";
import { CRD_KIND, type FoundCrd, foundCrd, isPatchStub } from "./found-crd.js";

/** Opens a list of versions that takes whole lines: in YAML's block style, or in indented JSON. */
const VERSIONS_START = /versions(?::|": \[)\n/g;
const KEY_INDENT = /^( *)"?$/;

/**
 * The document with each list of versions, which is nearly all of a CRD, replaced by a list of its offset in the text.
 * A list ends at the first line that is neither an item nor deeper than its key. Where that is a misreading, or takes
 * away an anchor, what is left does not parse or lacks names, and the caller reads the whole document instead.
 */
function withoutVersions(source: Source, onlyAt?: readonly unknown[]): Source {
  const { text, isJson } = source;
  const start = new RegExp(VERSIONS_START);
  let outline = "";
  let copied = 0;
  for (let match = start.exec(text); match; match = start.exec(text)) {
    const indent = KEY_INDENT.exec(text.slice(text.lastIndexOf("\n", match.index) + 1, match.index))?.[1];
    if (indent === undefined || onlyAt?.includes(match.index) === false) continue;
    const end = new RegExp(`\\n(?!${indent}(?: |-[ \\n])) *[^ \\n#]`, "g");
    end.lastIndex = start.lastIndex - 1;
    outline += `${text.slice(copied, start.lastIndex)}${indent}${isJson ? "" : "- "}${match.index}`;
    copied = start.lastIndex = end.exec(text)?.index ?? text.length;
  }
  return copied === 0 ? source : { ...source, text: outline + text.slice(copied) };
}

function crdsOf(document: SourceDocument | YamlError | undefined): { manifest: CrdManifest; path: Path }[] {
  const objects = document && !(document instanceof YamlError) ? objectsIn(document.value) : [];
  return objects.flatMap(({ value, path }) => (isCrdManifest(value) ? [{ manifest: value as CrdManifest, path }] : []));
}

/** The CRDs of one document, each of which parses its versions when it is first used. */
function scanDocument(source: Source, file: string): (FoundCrd | YamlError)[] {
  let whole: SourceDocument | YamlError | undefined;
  const readWhole = () => {
    whole ??= readSource(source, file);
    if (whole instanceof YamlError) throw whole;
    return whole;
  };
  const found = (manifest: CrdManifest, path: Path): FoundCrd => ({
    ...foundCrd(manifest, file),
    locate: (inner = []) => ({ file, ...readWhole()?.locate([...path, ...inner]) }),
  });

  const outline = withoutVersions(source);
  const outlines = outline === source ? [] : crdsOf(readSource(outline, file));
  const hasNames = ({ metadata, spec }: CrdManifest) => metadata?.name && spec?.group && isObject(spec.names);
  if (outlines.length === 0 || !outlines.every(({ manifest }) => hasNames(manifest))) {
    whole = readSource(source, file);
    return whole instanceof YamlError ? [whole] : crdsOf(whole).map(({ manifest, path }) => found(manifest, path));
  }

  return outlines.map(({ manifest, path }, index) => {
    let complete: CrdManifest | undefined;
    const otherCuts = () =>
      outlines.flatMap((other) => (other.manifest === manifest ? [] : other.manifest.spec.versions));
    const alone = () => crdsOf(readSource(withoutVersions(source, otherCuts()), file))[index];
    const read = () => ((outlines.length > 1 && alone()) || crdsOf(readWhole())[index])?.manifest;
    return Object.defineProperty(found(manifest, path), "manifest", { get: () => (complete ??= read()) });
  });
}

/** The CRDs in a text, and the broken documents that may be CRDs. With `strict`, all broken documents. */
export function scanCrds(input: Input, strict: boolean): (FoundCrd | YamlError)[] {
  const found: (FoundCrd | YamlError)[] = [];
  for (const source of splitDocuments(input.text())) {
    if (strict || source.text.includes(CRD_KIND)) found.push(...scanDocument(source, input.path));
  }
  return found.filter((crd) => strict || crd instanceof YamlError || crd.kind !== "" || !isPatchStub(crd.manifest));
}
