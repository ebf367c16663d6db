import { formatSteps, memoize, stringifyJson, walkSchema } from "../core/index.js";
import type { ComparedCrd } from "./variants.js";

export type Pair = [before: ComparedCrd, after: ComparedCrd];

/** Pairs by file name. A variant whose file has no counterpart meets the most similar one, so none goes unchecked. */
export function pairUp(before: ComparedCrd[], after: ComparedCrd[]): Pair[] {
  const traits = memoize(traitsOf);
  const closest = (crd: ComparedCrd, candidates: ComparedCrd[]) => {
    const distances = candidates.length > 1 ? candidates.map((other) => distance(traits(crd), traits(other))) : [0];
    return candidates[distances.indexOf(Math.min(...distances))] as ComparedCrd;
  };
  const pairs = before.map((old): Pair => {
    const namesakes = after.filter((next) => next.file === old.file);
    return [old, closest(old, namesakes.length > 0 ? namesakes : after)];
  });
  const unpaired = after.filter((next) => !pairs.some(([, paired]) => paired === next));
  return [...pairs, ...unpaired.map((next): Pair => [closest(next, before), next])];
}

/** A line for each version and each field. Counting those that differ is far quicker than comparing two CRDs. */
function traitsOf({ manifest }: ComparedCrd): Set<string> {
  const { versions, ...settings } = manifest.spec;
  const traits = versions.flatMap(({ schema, ...version }) => [
    stringifyJson(version),
    ...walkSchema(schema?.openAPIV3Schema ?? {}).map(({ schema, steps }) => {
      const { properties, items, additionalProperties, description, ...keywords } = schema;
      return `${version.name} ${formatSteps(steps)} ${stringifyJson(keywords)}`;
    }),
  ]);
  return new Set([stringifyJson(settings), ...traits]);
}

function distance(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const trait of a) if (b.has(trait)) shared++;
  return a.size + b.size - 2 * shared;
}
