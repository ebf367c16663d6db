import type { CrdManifest } from "../core/index.js";

/** One manifest of a CRD that may have several. */
export interface Variant {
  manifest: CrdManifest;
  /** Its file, relative to the folder that is compared. */
  file?: string;
}

/** The variants that one kind of cluster gets before and after. */
export interface Audience {
  /** Such as `TechPreviewNoUpgrade`. Empty if the variants do not say whom they are for. */
  name: string;
  before: Variant[];
  after: Variant[];
}

const FEATURE_SET_ANNOTATION = /(?:^|\/)feature-?sets?$/i;
const OPENSHIFT_FEATURE_SET = "release.openshift.io/feature-set";
const PROFILE_PREFIX = "include.release.openshift.io/";

/** The values of one dimension that a manifest is meant for. None stands for all. */
type Dimension = (manifest: CrdManifest) => string[];

const annotationsOf = (manifest: CrdManifest) => Object.entries(manifest.metadata.annotations ?? {});

const featureSets: Dimension = (manifest) =>
  annotationsOf(manifest)
    .filter(([key]) => FEATURE_SET_ANNOTATION.test(key))
    .flatMap(([, value]) => String(value).split(","))
    .map((name) => name.trim())
    .filter(Boolean);

const profiles: Dimension = (manifest) =>
  annotationsOf(manifest)
    .filter(([key, value]) => key.startsWith(PROFILE_PREFIX) && value === "true")
    .map(([key]) => key.slice(PROFILE_PREFIX.length));

/** Splits by cluster profile and feature set, since files are regrouped and renamed whenever a gate moves. */
export function audiencesOf(before: Variant[], after: Variant[]): Audience[] {
  const everyone = { name: "", before, after };
  const audiences = split(everyone, profiles).flatMap((audience) => split(audience, featureSets));
  const isShared = (audience: Audience) => audience.before.length > 0 && audience.after.length > 0;
  // Two single manifests for different clusters were put side by side on purpose.
  return before.length === 1 && after.length === 1 && !audiences.some(isShared) ? [everyone] : audiences;
}

function split(audience: Audience, dimension: Dimension): Audience[] {
  const variants = [...audience.before, ...audience.after];
  const values = new Set(variants.flatMap(({ manifest }) => dimension(manifest)));
  if (values.size === 0) return [audience];

  const isForAll = ({ manifest }: Variant) => dimension(manifest).length === 0;
  const isOpenShift = variants.some(({ manifest }) => manifest.metadata.annotations?.[OPENSHIFT_FEATURE_SET]);
  // OpenShift has this feature set whether or not a manifest names it.
  if (dimension === featureSets && isOpenShift && variants.some(isForAll)) values.add("Default");

  const part = (value: string): Audience => {
    const own = (side: Variant[]) => side.filter(({ manifest }) => dimension(manifest).includes(value));
    const pick = (side: Variant[]) => (own(side).length > 0 ? own(side) : side.filter(isForAll));
    const name = audience.name ? `${audience.name}/${value}` : value;
    return { name, before: pick(audience.before), after: pick(audience.after) };
  };
  return [...values].sort().map(part);
}
