import type { FeatureTable } from "./features.js";

export type Annotations = Readonly<Record<string, string>> | undefined;

/** The clusters that a manifest is for. Each list is sorted, and an empty one stands for all. */
export interface Clusters {
  featureSets: string[];
  /** As their annotations spell them, such as `ibm-cloud-managed`. */
  profiles: string[];
  /** The gates that must be on (`A`) or off (`-A`). */
  gates: string[];
  /** Of OpenShift. */
  majorVersions: string[];
}

const PROFILE_PREFIX = "include.release.openshift.io/";
const FEATURE_SET_KEY = /(?:^|\/)feature-?sets?$/i;
const GATE_KEY = /(?:^|\/)feature-?gates?$/i;
const MAJOR_VERSION_KEY = /^release\.openshift\.io\/major-version$/;

export const DEFAULT_FEATURE_SET = "Default";
export const DEFAULT_PROFILE = "SelfManagedHA";

export const OPENSHIFT_ANNOTATIONS = {
  featureSet: "release.openshift.io/feature-set",
  profiles: {
    SelfManagedHA: `${PROFILE_PREFIX}self-managed-high-availability`,
    Hypershift: `${PROFILE_PREFIX}ibm-cloud-managed`,
  },
} as const;

/** With `anyValue`, a profile counts even if its annotation is not `"true"`, as in OpenShift's gate files. */
export function clustersOf(annotations: Annotations, { anyValue = false } = {}): Clusters {
  const entries = Object.entries(annotations ?? {});
  const listedUnder = (pattern: RegExp) =>
    entries.flatMap(([key, value]) => (pattern.test(key) && String(value ?? "").match(/[^,\s]+/g)) || []).sort();
  const profiles = entries
    .filter(([key, value]) => key.startsWith(PROFILE_PREFIX) && (anyValue || String(value) === "true"))
    .map(([key]) => key.slice(PROFILE_PREFIX.length));
  return {
    featureSets: listedUnder(FEATURE_SET_KEY),
    profiles: profiles.sort(),
    gates: listedUnder(GATE_KEY),
    majorVersions: listedUnder(MAJOR_VERSION_KEY),
  };
}

/** Whether an annotation's key stands for a profile: `Edge` is `example.com/edge`, and OpenShift's have two names. */
export function keyNamesProfile(key: string, profile: string): boolean {
  const plain = (name: string) => name.replace(/^.*\/|[-_]/g, "").toLowerCase();
  const keys: Record<string, string> = OPENSHIFT_ANNOTATIONS.profiles;
  return key === keys[profile] || plain(key) === plain(profile);
}

/** The annotations that mark a manifest as being for these clusters, under the keys that its table gives. */
export function annotationsFor(
  table: FeatureTable,
  { featureSets, profiles }: Pick<Clusters, "featureSets" | "profiles">,
): Record<string, string> {
  const keys = table.annotations ?? {};
  const entries = profiles.flatMap((profile) => (keys.profiles?.[profile] ? [[keys.profiles[profile], "true"]] : []));
  const servesAll = featureSets.length === Object.keys(table.featureSets).length;
  if (keys.featureSet && !servesAll) entries.push([keys.featureSet, featureSets.join(",")]);
  return Object.fromEntries(entries);
}
