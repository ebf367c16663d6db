import { CRD_KIND, type CrdSource, isPatchStub } from "../../catalogue/index.js";
import { didYouMean } from "../../core/did-you-mean.js";
import { valueAt } from "../../core/index.js";
import { Entry, entriesOf, type ObjectResult } from "../results/index.js";

/** Other kinds that a file may rightly have in the group of CRDs. */
const OTHER_KINDS = [`${CRD_KIND}List`, "ConversionReview"];

/** The CRDs of a source, and a finished result for what cannot be read or is a CRD with a slip in its header. */
export function* crdEntriesOf(source: CrdSource): Generator<Entry | ObjectResult> {
  for (const input of source.inputs()) {
    for (const entry of entriesOf(input)) {
      if (!(entry instanceof Entry)) yield entry;
      else if (entry.kind !== CRD_KIND) yield* misspelt(entry);
      else if (entry.apiVersion === "") yield entry.failed("MissingApiVersion", "apiVersion is not set");
      else if (input.explicit || !isPatchStub(entry.value)) yield entry;
    }
  }
}

function misspelt(entry: Entry): ObjectResult[] {
  const { kind, apiVersion, group } = entry;
  const hint = didYouMean(kind, [CRD_KIND]);
  if (OTHER_KINDS.includes(kind) || (!hint && group !== "apiextensions.k8s.io")) return [];
  // The suites of openshift/api have this group and no kind either.
  if (kind === "") return valueAt(entry.value, ["spec"]) ? [entry.failed("MissingKind", "kind is not set")] : [];
  const message = `no matches for kind ${JSON.stringify(kind)} in version ${JSON.stringify(apiVersion)}`;
  const result = entry.judged([{ field: "", reason: "FieldValueNotFound", message, path: ["kind"] }], []);
  return [{ ...result, errors: result.errors.map((error) => ({ ...error, hint })) }];
}
