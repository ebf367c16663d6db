import { sep } from "node:path";
import { valueAt } from "../../../core/index.js";
import type { Entry } from "../../results/index.js";
import { listAt, textAt } from "../kustomizations.js";
import { type Values, Variables, valuesIn } from "../variables/index.js";

/** An object, and the path that says which cluster it is for. */
export interface Housed {
  entry: Entry;
  home: string;
}

const KEPT_KINDS = /^(?:ConfigMap|Secret|ArtifactGenerator|GitRepository|OCIRepository|Bucket)$/;

function sharedStart(a: string, b: string): number {
  const [first, second] = [a.split(sep), b.split(sep)];
  const difference = first.findIndex((segment, index) => segment !== second[index]);
  return difference < 0 ? first.length : difference;
}

/** The objects that Flux Kustomizations refer to: their sources, and what holds their variables. */
export class FluxObjects {
  private readonly byName = new Map<string, Housed[]>();

  add(housed: Housed): void {
    const { kind, name, value } = housed.entry;
    if (!KEPT_KINDS.test(kind)) return;
    const artifacts = kind === "ArtifactGenerator" ? listAt(value, "spec", "artifacts") : [];
    for (const key of [`${kind}/${name}`, ...artifacts.map((each) => `ExternalArtifact/${textAt(each, "name")}`)]) {
      if (!this.byName.get(key)?.push(housed)) this.byName.set(key, [housed]);
    }
  }

  /** Each cluster may have its own: the nearest counts, and of those the last added. An artifact gives its generator. */
  find(kind: string, name: string, { entry, home }: Housed, namespace = entry.namespace): Entry | undefined {
    const candidates = (this.byName.get(`${kind}/${name}`) ?? []).filter(
      (each) => !namespace || !each.entry.namespace || each.entry.namespace === namespace,
    );
    return candidates.sort((a, b) => sharedStart(a.home, home) - sharedStart(b.home, home)).at(-1)?.entry;
  }

  /** What a Flux Kustomization's `postBuild` fills in. `given` has the last word. */
  variablesOf(owner: Housed, given: Values | undefined): Variables | undefined {
    const { value } = owner.entry;
    const sources = listAt(value, "spec", "postBuild", "substituteFrom").map((reference) =>
      this.find(textAt(reference, "kind"), textAt(reference, "name"), owner),
    );
    const values = new Map([
      ...sources.flatMap((source) => valuesIn(source?.value ?? null)),
      ...valuesIn({ data: valueAt(value, ["spec", "postBuild", "substitute"]) ?? null }),
      ...(given ?? []),
    ]);
    const isComplete = !sources.includes(undefined);
    const always = textAt(value, "spec", "postBuild", "substituteStrategy") === "Always";
    return values.size > 0 || !isComplete || always ? new Variables(values, isComplete) : undefined;
  }
}
