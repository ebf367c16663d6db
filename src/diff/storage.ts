import {
  type CrdManifest,
  type CrdVersion,
  isResourceField,
  type SchemaStep,
  schemaAt,
  walkSchema,
} from "../core/index.js";
import { breaking, type Finding } from "./finding.js";
import { typeOf } from "./schema.js";

type Spec = CrdManifest["spec"];

export interface VersionFinding extends Finding {
  version: string;
}

/**
 * Without a webhook, an object changes version by having its unknown fields pruned. Gives the losses that the new
 * revision brings: those that the old one had already are no change.
 */
export function compareWithStorage(before: Spec, after: Spec): VersionFinding[] {
  const formerStorage = before.versions.find(({ storage }) => storage)?.name;
  const keyOf = ({ version, steps = [], message }: VersionFinding) => `${version} ${steps.map(String)} ${message}`;
  const known = new Set(lossesOf(before).map(keyOf));
  return lossesOf(after, formerStorage).filter((loss) => !known.has(keyOf(loss)));
}

function lossesOf({ versions, conversion }: Spec, formerStorage?: string): VersionFinding[] {
  const storage = versions.find((version) => version.storage);
  if (!storage || conversion?.strategy === "Webhook") return [];
  const stored = `the storage version ${storage.name}`;
  return versions.flatMap((version) => {
    if (version === storage || !(version.served || version.name === formerStorage)) return [];
    const unstored = mismatches(version, storage).map(({ steps, type, otherType }) => ({
      steps,
      ...breaking(
        otherType
          ? `type is ${type} here and ${otherType} in ${stored}, and nothing converts between them`
          : `field is not in ${stored}, and nothing converts it, so its value is lost`,
      ),
    }));
    const erased = (version.served ? mismatches(storage, version) : [])
      .filter(({ otherType }) => !otherType)
      .map(({ steps }) => ({
        steps,
        ...breaking(`field of ${stored} is missing here, so an update erases its value`),
      }));
    return [...unstored, ...erased].map((finding) => ({ version: version.name, ...finding }));
  });
}

interface Mismatch {
  steps: readonly SchemaStep[];
  type: string;
  /** Undefined if the other version prunes the field. */
  otherType?: string;
}

/** The outermost fields of a version that do not come through another unharmed. */
export function mismatches(version: CrdVersion, other: CrdVersion): Mismatch[] {
  const otherRoot = other.schema?.openAPIV3Schema;
  const found: Mismatch[] = [];
  walkSchema(version.schema?.openAPIV3Schema ?? {}, ({ schema, steps, parent }) => {
    if (!parent) return true;
    const otherParent = schemaAt(otherRoot, parent.steps);
    const isResource = parent.steps.length === 0 || otherParent?.["x-kubernetes-embedded-resource"];
    if (!otherParent || (isResource && isResourceField(String(steps.at(-1))))) return false;
    const counterpart = schemaAt(otherRoot, steps);
    const [type, otherType] = [typeOf(schema), counterpart && typeOf(counterpart)];
    const keepsUnknown = otherParent["x-kubernetes-preserve-unknown-fields"] || otherParent.additionalProperties;
    const isKept = otherType ? [type, otherType].includes("any") : keepsUnknown;
    if (type !== otherType && !isKept) found.push({ steps, type, otherType });
    return type === otherType;
  });
  return found;
}
