import { BUILTIN_GROUP, type Catalogue, type KindSchema } from "../../catalogue/catalogue.js";
import { featureSetsOf, gatesLeftOff, type Selection, servesProfile } from "../../catalogue/selection.js";
import { didYouMean } from "../../core/did-you-mean.js";
import type { CrdManifest, CrdSchema } from "../../core/index.js";
import { getOwn, type Json, type Path } from "../../core/index.js";
import type { Entry, ObjectResult } from "../results/index.js";
import { isUnknownField, pathOfWarning, valueAt } from "./field-path.js";

const METADATA_FIELDS = ["name", "generateName", "namespace", "labels", "annotations", "finalizers", "ownerReferences"];
const PINNED_IMAGE_SET_MOVE =
  `to move it to v1, set apiVersion to ${BUILTIN_GROUP}/v1 and delete any \`status\`. ` +
  "The spec and the role label stay as they are; progress is now on MachineConfigNodes and the pool";

interface Subject {
  entry: Entry;
  schema: KindSchema;
  selection: Selection;
}

function schemaAt(manifest: CrdManifest | undefined, version: string, path: Readonly<Path>): CrdSchema | undefined {
  let node = manifest?.spec.versions?.find(({ name }) => name === version)?.schema?.openAPIV3Schema;
  for (const step of path) {
    const values = typeof node?.additionalProperties === "object" ? node.additionalProperties : undefined;
    node = typeof step === "number" ? node?.items : (getOwn(node?.properties ?? {}, step) ?? values);
  }
  return node;
}

/** For a field, or a value of an enum, that another state of the gates would allow. */
async function gateHint({ entry, schema, selection }: Subject, path: Path, word: string): Promise<string | undefined> {
  const value = valueAt(entry.value, path) as Json;
  const allows = (manifest: CrdManifest | undefined) => {
    const node = schemaAt(manifest, entry.version, path);
    return node !== undefined && (node.enum?.includes(value) ?? true);
  };
  const others = schema.variants.map(({ manifest }) => manifest).filter((each) => servesProfile(each, selection));
  const featureSets = [...new Set(others.filter(allows).flatMap(featureSetsOf))].join(", ");
  const { builtinCrd } = entry.group === BUILTIN_GROUP ? await import("../../catalogue/builtin-crds.js") : {};
  const allowedWith = (...more: string[]) => allows(builtinCrd?.(entry.kind, new Set([...selection.gates, ...more])));
  const gate = allowedWith() ? undefined : gatesLeftOff(selection).find((each) => allowedWith(each));
  if (!gate) return featureSets ? `\`${word}\` is only in the feature sets ${featureSets} (--feature-set)` : undefined;
  const remedy =
    schema.variants.length === 0 ? `--feature-gates ${gate}=true` : featureSets && `feature sets ${featureSets}`;
  return `\`${word}\` needs the gate ${gate}${remedy ? ` (${remedy})` : ""}`;
}

function unknownFieldHint({ entry, schema }: Subject, path: Path): string | undefined {
  const name = String(path.at(-1));
  const { key } = entry.plainText(path);
  if (key !== undefined && key !== name) return `the key \`${key}\` is read as \`${name}\`: quote it`;
  const fieldsAt = (parent: Path) => {
    if (parent.length === 1 && parent[0] === "metadata") return METADATA_FIELDS;
    return Object.keys(schemaAt(schema.manifest, entry.version, parent)?.properties ?? {});
  };
  const parent = path.slice(0, -1);
  const siblings = fieldsAt(parent);
  const child = ["metadata", ...siblings].find((sibling) => fieldsAt([...parent, sibling]).includes(name));
  const outer = parent.slice(
    0,
    parent.findLastIndex((step) => typeof step === "string"),
  );
  const belongsOutside = parent.length > 0 && fieldsAt(outer).includes(name);
  const misplaced = child ? `under \`${child}\`` : belongsOutside && "one level further out";
  return misplaced ? `\`${name}\` belongs ${misplaced}` : didYouMean(name, siblings);
}

/** For an unquoted word that YAML made a boolean or a number, where text is wanted. */
function quotingHint({ entry, schema }: Subject, path: Path): string | undefined {
  const value = valueAt(entry.value, path);
  if (typeof value !== "boolean" && typeof value !== "number" && typeof value !== "bigint") return undefined;
  const node = schemaAt(schema.manifest, entry.version, path);
  const wantsText = node?.type === "string" || (node?.["x-kubernetes-int-or-string"] && typeof value === "boolean");
  const isMetadataText = path[0] === "metadata" && (path.length > 2 || /name/i.test(String(path[1])));
  const written = entry.plainText(path).value;
  if (!(wantsText || isMetadataText) || written === undefined) return undefined;
  return `\`${written}\` is a ${typeof value === "boolean" ? "boolean" : "number"} here: quote it`;
}

function versionHint({ entry, schema }: Subject): string | undefined {
  const served = schema.manifest.spec.versions.filter((version) => version.served).map(({ name }) => name);
  if (served.includes(entry.version)) return undefined;
  const isOldPinnedImageSet = entry.apiVersion === `${BUILTIN_GROUP}/v1alpha1` && entry.kind === "PinnedImageSet";
  if (isOldPinnedImageSet && served.includes("v1")) return PINNED_IMAGE_SET_MOVE;
  return `the CRD serves ${served.join(", ") || "no version"}`;
}

async function hintFor(subject: Subject, path: Path, message: string): Promise<string | undefined> {
  const { entry, schema } = subject;
  if (isUnknownField(message)) {
    return (await gateHint(subject, path, String(path.at(-1)))) ?? unknownFieldHint(subject, path);
  }
  const value = valueAt(entry.value, path);
  if (typeof value !== "string" || !message.startsWith("Unsupported value")) return quotingHint(subject, path);
  const allowed = schemaAt(schema.manifest, entry.version, path)?.enum ?? [];
  return (await gateHint(subject, path, value)) ?? didYouMean(value, allowed.map(String));
}

/** Puts advice beside the server's errors and warnings. */
export async function addHints(result: ObjectResult, subject: Subject): Promise<void> {
  const unserved = versionHint(subject);
  for (const error of result.errors) error.hint = unserved ?? (await hintFor(subject, error.path, error.message));
  for (const warning of result.warnings.filter(({ message }) => isUnknownField(message))) {
    warning.hint = await hintFor(subject, pathOfWarning(warning.message, subject.entry.value), warning.message);
  }
}

export async function missingSchemaHint(entry: Entry, catalogue: Catalogue): Promise<string> {
  const { builtinKinds } = await import("../../catalogue/builtin-crds.js");
  const known = [
    ...catalogue.crds.map(({ manifest }) => ({ group: manifest.spec?.group, kind: manifest.spec?.names?.kind })),
    ...builtinKinds.map((kind) => ({ group: BUILTIN_GROUP, kind })),
  ];
  const elsewhere = known.find(({ kind }) => kind === entry.kind);
  const ofGroup = known.filter(({ group }) => group === entry.group).map(({ kind }) => String(kind));
  const guess = elsewhere ? `the group ${elsewhere.group} has a ${entry.kind}.` : didYouMean(entry.kind, ofGroup);
  return `${guess ? `${guess} Otherwise, ` : ""}give its CRD with --crd, or pass --ignore-missing-schemas`;
}
