import type { Entry, ObjectResult } from "../results/index.js";
import type { Manifests } from "./manifests.js";
import { RULES_NOT_CHECKED } from "./unjudged.js";

/** Of a patch, only the names of its fields can be judged. Keys such as `$patch` are for kustomize. */
function judgePatch(result: ObjectResult, entry: Entry): ObjectResult {
  const errors = result.errors.filter(
    ({ isUnknownField, path }) => isUnknownField && !`${path.at(-1)}`.startsWith("$"),
  );
  return errors.length > 0 ? { ...result, errors } : entry.skipped("a patch that no overlay applies");
}

/** Whatever is to deploy it may add fields that it lacks, as a Flux Kustomization does for all its children. */
function judgeUnlisted(result: ObjectResult, entry: Entry): ObjectResult {
  const errors = result.errors.filter(({ message }) => !message.includes(RULES_NOT_CHECKED));
  if (errors.length === 0 || errors.some(({ reason }) => reason !== "FieldValueRequired")) return result;
  const note = "no kustomization deploys it";
  const fields = errors.map(({ field }) => field).join(", ");
  return { ...entry.skipped(note), warnings: [entry.warning(`${note}, and as it stands it lacks ${fields}`)] };
}

/** Keeps the part of a verdict that holds for an object that no build completes. */
export function judgeFragment(result: ObjectResult, entry: Entry, fragment: Manifests["fragment"]): ObjectResult {
  return fragment === "patch" ? judgePatch(result, entry) : judgeUnlisted(result, entry);
}
