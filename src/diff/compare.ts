import { type CrdChange, changeOf, compareCrd } from "./crd.js";
import { breaking, safe } from "./finding.js";
import { type Audience, audiencesOf, type Variant } from "./variants.js";

interface Comparison {
  /** Which variant was compared, for the reader. */
  label: string;
  changes: CrdChange[];
}

export function compareAll(before: Variant[], after: Variant[]): CrdChange[] {
  const nameOf = ({ manifest }: Variant) => manifest.metadata.name;
  return [...new Set([...before, ...after].map(nameOf))].sort().flatMap((name) => {
    const old = before.filter((variant) => nameOf(variant) === name);
    const next = after.filter((variant) => nameOf(variant) === name);
    const audiences = old.length && next.length ? audiencesOf(old, next) : [{ name: "", before: old, after: next }];
    return merge(audiences.flatMap((audience) => compareAudience(name, audience)));
  });
}

function compareAudience(crd: string, { name, before, after }: Audience): Comparison[] {
  if (before.length === 0 && after.length === 0) return [];
  if (before.length === 0) return [{ label: name, changes: [changeOf(crd, "", safe("CRD added"))] }];
  if (after.length === 0) return [{ label: name, changes: [changeOf(crd, "", breaking("CRD removed"))] }];

  const isAmbiguous = before.length > 1 || after.length > 1;
  return pairUp(before, after).map(([old, next], index) => ({
    label: isAmbiguous ? [name, filesOf(old, next) || `variant ${index + 1}`].join(" ").trim() : name,
    changes: changesBetween(old, next),
  }));
}

const changesBetween = (old: Variant, next: Variant) => compareCrd(old.manifest, next.manifest);
const filesOf = (old: Variant, next: Variant) => [...new Set([old.file, next.file])].filter(Boolean).join(" -> ");

/** Pairs by file name. A variant whose file has no counterpart meets the most similar one, so none goes unchecked. */
function pairUp(before: Variant[], after: Variant[]): [Variant, Variant][] {
  const pairs = before.map((old): [Variant, Variant] => {
    const namesakes = after.filter((next) => next.file === old.file);
    return [old, closest(namesakes.length > 0 ? namesakes : after, (next) => changesBetween(old, next))];
  });
  const unpaired = after.filter((next) => !pairs.some(([, paired]) => paired === next));
  for (const next of unpaired) pairs.push([closest(before, (old) => changesBetween(old, next)), next]);
  return pairs;
}

function closest(candidates: Variant[], changesTo: (candidate: Variant) => CrdChange[]): Variant {
  return candidates.reduce((best, other) => (changesTo(other).length < changesTo(best).length ? other : best));
}

/** Lists each change once, and names the variants that it is in unless it is in all. */
function merge(comparisons: Comparison[]): CrdChange[] {
  const merged = new Map<string, { change: CrdChange; within: Set<Comparison> }>();
  for (const comparison of comparisons) {
    for (const change of comparison.changes) {
      const key = JSON.stringify(change);
      const entry = merged.get(key) ?? { change, within: new Set() };
      entry.within.add(comparison);
      merged.set(key, entry);
    }
  }
  return [...merged.values()].map(({ change, within }) => {
    if (within.size === comparisons.length) return change;
    const labels = new Set([...within].map(({ label }) => label));
    return { ...change, message: `${change.message} (in ${[...labels].join(", ")})` };
  });
}
