import type { CrdManifest } from "../core/index.js";
import { clustersOf } from "../variants/index.js";

/** One form of a CRD: a manifest for some clusters, or what a definition gives with some gates on. */
export interface Edition {
  /** Undefined if the whole CRD is gated off. */
  manifest: CrdManifest | undefined;
  file: string;
  /** For a definition: the state of each of its gates. */
  gates?: ReadonlyMap<string, boolean>;
}

/** Says where something exists that only the editions `present` have. Undefined if all of `among` have it. */
export function availabilityOf(present: readonly Edition[], among: readonly Edition[]): string | undefined {
  if (present.length === among.length) return undefined;
  const absent = among.filter((edition) => !present.includes(edition));
  return (among.every(({ gates }) => gates) ? byGates(present, absent) : undefined) ?? byClusters(present, absent);
}

function byGates(present: readonly Edition[], absent: readonly Edition[]): string {
  const gates = [...(present[0]?.gates?.keys() ?? [])];
  const states = gates.flatMap((gate) =>
    [true, false].map((isOn) => ({
      text: isOn ? gate : `${gate} turned off`,
      holdsIn: (edition: Edition) => edition.gates?.get(gate) === isOn,
    })),
  );
  const needed = states.filter(({ holdsIn }) => present.every(holdsIn) && !absent.every(holdsIn));
  const enough = states.filter(({ holdsIn }) => !absent.some(holdsIn) && !present.every(holdsIn));
  const terms =
    needed.length > 0 ? needed.map(({ text }) => text).join(" and ") : enough.map(({ text }) => text).join(" or ");
  return terms ? `needs the feature gate ${terms}` : "depends on several feature gates";
}

function byClusters(present: readonly Edition[], absent: readonly Edition[]): string {
  const namesOf = (editions: readonly Edition[], dimension: "featureSets" | "profiles") =>
    editions.map(({ manifest }) => clustersOf(manifest?.metadata.annotations)[dimension]);
  for (const dimension of ["featureSets", "profiles"] as const) {
    const [here, elsewhere] = [namesOf(present, dimension), namesOf(absent, dimension).flat()];
    const isTelling = here.every((names) => names.length > 0 && !names.some((name) => elsewhere.includes(name)));
    if (isTelling) return `only in ${[...new Set(here.flat())].sort().join(", ")}`;
  }
  const labels = present.map(({ manifest, file }) => {
    const { featureSets, profiles } = clustersOf(manifest?.metadata.annotations);
    return [featureSets.join(", "), profiles.join(", ")].filter(Boolean).join(" on ") || file;
  });
  return `only in ${(new Set(labels).size === labels.length ? labels : present.map(({ file }) => file)).join("; ")}`;
}
