/** OpenShift's annotations for the clusters that a manifest applies to. */
export type Annotations = Readonly<Record<string, string>> | undefined;

const PROFILE_PREFIX = "include.release.openshift.io/";

/** The keys, sorted, whatever their values. */
export function profileKeys(annotations: Annotations): string[] {
  return Object.keys(annotations ?? {})
    .filter((key) => key.startsWith(PROFILE_PREFIX))
    .sort();
}

/** Sorted, and `Default` if there is none. */
export function featureSetsOf(annotations: Annotations): string[] {
  const named = listed(annotations, "release.openshift.io/feature-set");
  return named.length > 0 ? named.sort() : ["Default"];
}

export function majorVersionsOf(annotations: Annotations): string[] {
  return listed(annotations, "release.openshift.io/major-version");
}

function listed(annotations: Annotations, key: string): string[] {
  return String(annotations?.[key] ?? "").match(/[^,\s]+/g) ?? [];
}
