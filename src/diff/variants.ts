import type { CrdManifest } from "../core/index.js";
import { clustersOf, DEFAULT_FEATURE_SET, OPENSHIFT_ANNOTATIONS, type Variant } from "../variants/index.js";

/** One manifest of a CRD that may have several. Its `file` is relative to the folder that is compared. */
export interface ComparedCrd extends Variant {
  manifest: CrdManifest;
}

/** The variants that one kind of cluster gets before and after. */
export interface Audience {
  /** Such as `TechPreviewNoUpgrade`. Empty if the variants do not say whom they are for. */
  name: string;
  before: ComparedCrd[];
  after: ComparedCrd[];
}

/** The values of one dimension that a manifest is meant for. None stands for all. */
type Dimension = (manifest: CrdManifest) => string[];

const featureSets: Dimension = ({ metadata }) => clustersOf(metadata.annotations).featureSets;
const profiles: Dimension = ({ metadata }) => clustersOf(metadata.annotations).profiles;

/** Splits by cluster profile and feature set, since files are regrouped and renamed whenever a gate moves. */
export function audiencesOf(before: ComparedCrd[], after: ComparedCrd[]): Audience[] {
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

  const isForAll = ({ manifest }: ComparedCrd) => dimension(manifest).length === 0;
  const isOpenShift = variants.some(
    ({ manifest }) => manifest.metadata.annotations?.[OPENSHIFT_ANNOTATIONS.featureSet],
  );
  // OpenShift has this feature set whether or not a manifest names it.
  if (dimension === featureSets && isOpenShift && variants.some(isForAll)) values.add(DEFAULT_FEATURE_SET);

  const part = (value: string): Audience => {
    const own = (side: ComparedCrd[]) => side.filter(({ manifest }) => dimension(manifest).includes(value));
    const pick = (side: ComparedCrd[]) => (own(side).length > 0 ? own(side) : side.filter(isForAll));
    const name = audience.name ? `${audience.name}/${value}` : value;
    return { name, before: pick(audience.before), after: pick(audience.after) };
  };
  return [...values].sort().map(part);
}
