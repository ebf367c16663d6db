import { getOwn, InputError } from "../core/index.js";

/** `"A"` holds with gate A on, and `"-A"` with it off. A list needs all its entries, `anyOf` one of them. */
export type GateCondition = string | readonly string[] | { readonly anyOf: readonly string[] };

type GateList<Gate> = readonly Gate[];

/** An API's gates, and the ones that each feature set turns on. */
export interface FeatureTable<Gate extends string = string> {
  readonly gates: GateList<Gate>;
  /** The first is the default. A set that differs between profiles has a list per profile. */
  readonly featureSets: { readonly [name: string]: GateList<Gate> | { readonly [profile: string]: GateList<Gate> } };
  /** Kinds of cluster, if gates depend on them. The first is the default. */
  readonly profiles?: readonly string[];
  /** Keys of the annotations that say where a manifest applies. Without them, none is written. */
  readonly annotations?: {
    /** Holds the names of the feature sets, unless the manifest serves them all. */
    readonly featureSet?: string;
    /** One key per profile, set to `"true"`. */
    readonly profiles?: { readonly [profile: string]: string };
  };
}

/** One state of the gates. What is left out is the table's default. */
export interface GateSelection {
  featureSet?: string;
  clusterProfile?: string;
  /** Laid over the feature set. */
  featureGates?: { readonly [gate: string]: boolean };
}

type Listed<List> = List extends readonly (infer Gate)[] ? Gate : never;

/** The gates that a feature set turns on, to narrow `ReadOf` and `WriteOf`. */
export type GatesOf<
  Table extends FeatureTable,
  FeatureSet extends keyof Table["featureSets"],
  Profile = Table["profiles"] extends readonly [infer First, ...unknown[]] ? First : never,
  Entry = Table["featureSets"][FeatureSet],
> = Entry extends readonly string[] ? Entry[number] : Listed<Entry[Profile & keyof Entry]>;

/** Declares an API's gates. A feature set that names an undeclared gate does not compile. */
export function defineFeatures<const Table extends FeatureTable>(
  table: Table & FeatureTable<NoInfer<Table["gates"][number]>>,
): Table {
  return table;
}

export const NO_FEATURES: FeatureTable = { gates: [], featureSets: { Default: [] } };

/** The gates that are on in a selection. An unknown gate, feature set or profile is an error. */
export function enabledGates(table: FeatureTable, selection: GateSelection = {}): Set<string> {
  const enabled = new Set(gatesOfFeatureSet(table, selection));
  for (const gate of enabled) requireKnown("feature gate", gate, table.gates);
  for (const [gate, isOn] of Object.entries(selection.featureGates ?? {})) {
    requireKnown("feature gate", gate, table.gates);
    if (isOn) enabled.add(gate);
    else enabled.delete(gate);
  }
  return enabled;
}

function gatesOfFeatureSet(table: FeatureTable, selection: GateSelection): readonly string[] {
  const names = Object.keys(table.featureSets);
  const { featureSet = names[0] ?? "Default", clusterProfile = table.profiles?.[0] } = selection;
  requireKnown("feature set", featureSet, names);
  if (clusterProfile !== undefined) requireKnown("cluster profile", clusterProfile, table.profiles ?? []);
  const entry = table.featureSets[featureSet] ?? [];
  if (isList(entry)) return entry;
  for (const profile of Object.keys(entry)) requireKnown("cluster profile", profile, table.profiles ?? []);
  const gates = getOwn(entry, clusterProfile ?? "");
  if (gates) return gates;
  throw new InputError(`the feature set ${featureSet} has no list of gates for the profile ${clusterProfile}`);
}

/** Whether a condition holds. Every gate in it must be one of `known`. */
export function gateHolds(condition: GateCondition, enabled: ReadonlySet<string>, known: readonly string[]): boolean {
  const termHolds = (term: string) => {
    const gate = term.replace(/^-/, "");
    requireKnown("feature gate", gate, known);
    return enabled.has(gate) === (gate === term);
  };
  if (typeof condition === "string") return termHolds(condition);
  return isList(condition) ? !condition.map(termHolds).includes(false) : condition.anyOf.map(termHolds).includes(true);
}

function isList(value: unknown): value is readonly string[] {
  return Array.isArray(value);
}

function requireKnown(what: string, name: string, known: readonly string[]): void {
  if (known.includes(name)) return;
  const remedy = known.length ? `use one of ${known.join(", ")}` : "declare it in the definition's `features`";
  throw new InputError(`unknown ${what} ${JSON.stringify(name)}: ${remedy}`);
}
