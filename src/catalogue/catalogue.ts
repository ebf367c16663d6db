import { type CrdManifest, isInputError } from "../core/index.js";
import { featuresOf } from "../crdgen/index.js";
import { machineConfigurationFeatures } from "../types/features.js";
import { chooseVariants, clustersOf, enabledGates, type GateSelection, selectionWithin } from "../variants/index.js";
import { BUILT_IN_GROUP, builtInCrd, builtInKinds } from "./built-in.js";
import type { ChosenCrds } from "./chosen-crds.js";
import { generateFor } from "./crd-source.js";
import { type FoundCrd, placeOf } from "./found-crd.js";

export interface GroupKind {
  group: string;
  kind: string;
}

/** The schema of a kind. The same lookup gives the same object, so it can be the key of a cache. */
export interface KindSchema {
  manifest: CrdManifest;
  /** Completes "the CRD at". */
  readonly origin: string;
  /** It is crdbox's own, and needs no checking before it is served. */
  trusted: boolean;
  /** Unless it is built in. */
  crd?: FoundCrd;
}

/** Why the CRDs of a kind cannot be used. */
export interface SchemaProblem {
  reason: "ConflictingCrds" | "UnusableCrd";
  message: string;
}

export type Lookup = KindSchema | SchemaProblem | undefined;

export function unusable(origin: string, error: unknown): SchemaProblem {
  if (!isInputError(error)) throw error;
  return { reason: "UnusableCrd", message: `the CRD at ${origin} cannot be used: ${error.message}` };
}

/** Answers which schema serves a kind: the user's CRDs first, and then the built-in API. */
export class Catalogue {
  private readonly lookups = new Map<string, Lookup>();
  private readonly crds: FoundCrd[];

  constructor(readonly chosen: ChosenCrds) {
    this.crds = [...chosen.variants.values()].flat();
  }

  async find({ group, kind }: GroupKind): Promise<Lookup> {
    const key = `${group}/${kind}`;
    if (!this.lookups.has(key)) this.lookups.set(key, this.findGiven(group, kind) ?? this.findBuiltIn(group, kind));
    return this.lookups.get(key);
  }

  kinds(): GroupKind[] {
    return [...this.crds, ...builtInKinds().map((kind) => ({ group: BUILT_IN_GROUP, kind }))];
  }

  /** How to get a variant of a schema that passes a test, such as having a field: "needs the gate ...". */
  remedy({ manifest, crd }: KindSchema, allows: (manifest: CrdManifest | undefined) => boolean): string | undefined {
    const { selection, variants } = this.chosen;
    const others = variants.get(manifest.metadata.name) ?? [];
    const featureSets = [...new Set(others.flatMap(({ annotations }) => clustersOf(annotations).featureSets))]
      .filter((featureSet) =>
        chooseVariants(others, { ...selection, featureSet }).some((each) => allows(each.manifest)),
      )
      .join(", ");

    const definition = crd?.generated?.definition;
    const { group, names } = manifest.spec;
    const allowsWith = (gates: GateSelection["featureGates"]) => {
      const other = { ...selection, featureGates: { ...selection.featureGates, ...gates } };
      return allows(definition ? generateFor(definition, other)?.manifest : builtInFor(group, names.kind, other));
    };
    const { gates } = definition ? featuresOf(definition) : machineConfigurationFeatures;
    const gate = allowsWith({}) ? undefined : gates.find((each) => allowsWith({ [each]: true }));
    if (!gate) return featureSets ? `is only in the feature sets ${featureSets} (--feature-set)` : undefined;
    const how = crd && !definition ? featureSets && `feature sets ${featureSets}` : `--feature-gates ${gate}=true`;
    return `needs the gate ${gate}${how && ` (${how})`}`;
  }

  private findGiven(group: string, kind: string): Lookup {
    const named = this.crds.find((crd) => crd.group === group && crd.kind === kind);
    try {
      return named && this.schemaOf(named.name);
    } catch (error) {
      return unusable(named?.file ?? "", error);
    }
  }

  private schemaOf(name: string): Lookup {
    const { crd, conflict } = this.chosen.choose(name);
    if (conflict) return { reason: "ConflictingCrds", message: conflict };
    return (
      crd && {
        manifest: crd.manifest,
        trusted: false,
        crd,
        get origin() {
          return placeOf(crd);
        },
      }
    );
  }

  private findBuiltIn(group: string, kind: string): Lookup {
    const manifest = builtInFor(group, kind, this.chosen.selection);
    return manifest && { manifest, origin: "the built-in API", trusted: true };
  }
}

function builtInFor(group: string, kind: string, selection: GateSelection): CrdManifest | undefined {
  const table = machineConfigurationFeatures;
  return group === BUILT_IN_GROUP
    ? builtInCrd(kind, enabledGates(table, selectionWithin(table, selection)))
    : undefined;
}
