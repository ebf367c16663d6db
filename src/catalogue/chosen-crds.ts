import { InputError, jsonEqual, memoize, withDefaultNames } from "../core/index.js";
import { featuresOf } from "../crdgen/index.js";
import { machineConfigurationFeatures } from "../types/features.js";
import {
  chooseVariants,
  clustersOf,
  DEFAULT_FEATURE_SET,
  DEFAULT_PROFILE,
  type FeatureTable,
  fileMentions,
  type GateSelection,
  namesFeatureSet,
  namesProfile,
  selectionWithin,
} from "../variants/index.js";
import { type CrdSource, generateFor } from "./crd-source.js";
import { type FoundCrd, placeOf } from "./found-crd.js";

/** The manifest of a CRD that the cluster gets, or why there is not exactly one. Neither, if it is gated off. */
export interface CrdChoice {
  crd?: FoundCrd;
  conflict?: string;
}

/** A cluster's export of a CRD has the defaults that its source may leave out. */
function comparable({ manifest: { spec } }: FoundCrd): unknown {
  return {
    conversion: { strategy: "None" },
    preserveUnknownFields: false,
    ...spec,
    names: withDefaultNames(spec.names),
  };
}

function distinct(crds: readonly FoundCrd[]): FoundCrd[] {
  const kept: FoundCrd[] = [];
  for (const crd of crds) if (!kept.some((other) => jsonEqual(comparable(other), comparable(crd)))) kept.push(crd);
  return kept;
}

/** A misspelt name would quietly answer for another cluster. */
function requireKnownNames(selection: GateSelection, tables: FeatureTable[], crds: readonly FoundCrd[]): void {
  const { featureSet, clusterProfile, featureGates = {} } = selection;
  const known = tables.map((table) => selectionWithin(table, selection));
  const refuse = (what: string, name: string, names: readonly string[], remedy = "") => {
    throw new InputError(
      `unknown ${what} ${JSON.stringify(name)}: use one of ${[...new Set(names)].join(", ")}${remedy}`,
    );
  };
  const clusters = crds.map(({ annotations }) => clustersOf(annotations));
  const isNamed = (name: string, names: typeof namesProfile) =>
    crds.some((crd) => names(crd, name) || fileMentions(crd, name));

  if (featureSet !== undefined && !known.some((each) => each.featureSet) && !isNamed(featureSet, namesFeatureSet)) {
    const declared = tables.flatMap((table) => Object.keys(table.featureSets));
    refuse("feature set", featureSet, [...clusters.flatMap((each) => each.featureSets), ...declared]);
  }
  if (
    clusterProfile !== undefined &&
    !known.some((each) => each.clusterProfile) &&
    !isNamed(clusterProfile, namesProfile)
  ) {
    refuse(
      "cluster profile",
      clusterProfile,
      [...tables, ...clusters].flatMap((each) => each.profiles ?? []),
    );
  }
  const gates = [...tables, ...clusters].flatMap((each) => each.gates).map((term) => term.replace(/^-/, ""));
  const gate = Object.keys(featureGates).find((name) => !gates.includes(name));
  if (gate) refuse("feature gate", gate, gates, ". For a gate of your own, give the module that defines it with --crd");
}

/** The CRDs that one cluster has: of each name, the variant for its feature set, profile and gates. */
export class ChosenCrds {
  /** Every variant, by the CRD's name. */
  readonly variants = new Map<string, FoundCrd[]>();

  /** Throws an `InputError` if the selection has a name that neither these CRDs nor the built-in API know. */
  constructor(
    private readonly given: CrdSource,
    readonly selection: GateSelection,
    private readonly amongInputs: readonly FoundCrd[] = [],
  ) {
    const crds = [...given.all(), ...amongInputs];
    requireKnownNames(selection, [...given.definitions.map(featuresOf), machineConfigurationFeatures], crds);
    for (const crd of crds.filter(({ kind }) => kind !== "")) {
      this.variants.set(crd.name, [...(this.variants.get(crd.name) ?? []), crd]);
    }
  }

  /** A manifest with no rival is used whatever its annotations say. */
  readonly choose = memoize((name: string): CrdChoice => {
    const written = (this.variants.get(name) ?? []).filter(({ generated }) => !generated);
    const generated = this.given.definitions
      .filter((definition) => definition.name === name)
      .flatMap((definition) => generateFor(definition, this.selection) ?? []);
    const fitting = distinct([...generated, ...chooseVariants(written, this.selection)]);
    const [crd, ...rivals] = fitting.length > 0 ? fitting : distinct(written);
    if (!crd || rivals.length === 0) return { crd };

    const { featureSet = DEFAULT_FEATURE_SET, clusterProfile = DEFAULT_PROFILE } = this.selection;
    const flags = `--feature-set ${featureSet} and --cluster-profile ${clusterProfile}`;
    const sets = [...new Set(written.flatMap(({ annotations }) => clustersOf(annotations).featureSets))].join(", ");
    const outcome =
      fitting.length > 0 ? "do not choose between them" : `fit none of them${sets && ` (they are for ${sets})`}`;
    const places = [crd, ...rivals].map(placeOf).join(", ");
    return { conflict: `different CRDs are named ${name} (${places}), and ${flags} ${outcome}` };
  });

  /** One manifest of each CRD. Throws an `InputError` for a conflict. */
  all(): FoundCrd[] {
    return [...this.variants.keys()].flatMap((name) => {
      const { crd, conflict } = this.choose(name);
      if (conflict) throw new InputError(conflict);
      return crd ?? [];
    });
  }

  /** The message of each conflict in which a CRD among the inputs takes part, with that CRD. */
  conflicts(): Map<string, FoundCrd> {
    const conflicts = this.amongInputs.flatMap((crd) => {
      const { conflict } = this.choose(crd.name);
      return conflict ? [[conflict, crd] as const] : [];
    });
    return new Map(conflicts.reverse());
  }
}
