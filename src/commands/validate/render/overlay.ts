import { isAbsolute, relative } from "node:path";
import { memoize, type Path } from "../../../core/index.js";
import type { Entry, LocatedWarning, ObjectResult, Place } from "../../results/index.js";
import { chainsOf, type Kustomization, listAt, type Placement, placeIn, textAt } from "../kustomizations.js";
import { type Layer, layersOf, placeInLayer, type SourceFiles } from "./layers.js";

/** A manifest that a build reads, with the name and namespace that it will get. */
interface Origin extends Placement {
  entry: Entry;
  chain: Kustomization[];
}

/** From the current folder, if it is below that. */
export function shown(path: string): string {
  const near = relative(".", path);
  return near.startsWith("..") || isAbsolute(near) ? path : near || ".";
}

/** kustomize takes a target's kind and name as patterns. One that JavaScript cannot read rules nothing out. */
function fits(pattern: string, text: string): boolean {
  try {
    return new RegExp(pattern).test(text);
  } catch {
    return true;
  }
}

/** How much of a rendered name stands in a manifest's own, around its variables. */
function likeness(origin: Origin, { name, namespace }: Entry): number {
  const parts = origin.entry.name.split(/\$\{[^}]*\}/);
  if (!parts.every((part) => name.includes(part))) return 0;
  return 1 + parts.join("").length * 2 + (origin.namespace === namespace ? 1 : 0);
}

const keyOf = (kind: string, { namespace, name }: Placement) => `${kind}/${namespace}/${name}`;

/** Leads from the objects that a kustomization builds back to its files. */
export class Overlay {
  private origins?: Map<string, Origin>;

  constructor(
    private readonly root: Kustomization,
    private readonly files: SourceFiles,
    private readonly title: Pick<ObjectResult, "overlay" | "deployedBy">,
  ) {}

  /** The file of a rendered object. A generated or downloaded one has only a kustomization. */
  fileOf(rendered: Entry): string {
    return this.originOf(rendered)?.entry.input.path ?? this.generatorOf(rendered).file;
  }

  /** The last patch that sets the field at `path`, or else the field or its nearest parent in the manifest. */
  place(rendered: Entry, path: Path): Place {
    const origin = this.originOf(rendered);
    const owners = origin?.chain ?? new Set([...chainsOf(this.root)].flat());
    const ofKind = [...owners].flatMap(this.patchesOf).filter(({ kind }) => fits(kind, rendered.kind));
    // With no manifest, its name may be one that a patch gave it.
    const patches = ofKind.filter(({ name }) => !origin || fits(name, rendered.name));
    const manifest = origin ? [this.layerOf(origin.entry)] : [];
    for (let length = path.length; length > 0; length--) {
      for (const layer of length === path.length ? [...patches, ...manifest] : [...manifest, ...patches]) {
        const place = placeInLayer(layer, rendered.value, path.slice(0, length));
        if (place) return place;
      }
    }
    return manifest[0]?.place([]) ?? this.generatorOf(rendered);
  }

  /** A result on rendered text, made to point at the files that people edit. */
  relocate(result: ObjectResult, rendered?: Entry): ObjectResult {
    const placeOf = (path: Path = []) => (rendered ? this.place(rendered, path) : this.root.place([]));
    const origin = rendered && this.originOf(rendered)?.entry;
    const own = origin ? { file: origin.input.path, line: origin.line } : placeOf([]);
    const move = <Finding extends LocatedWarning>(finding: Finding): Finding => {
      const { file, line, column, excerpt } = placeOf(finding.path);
      return { ...finding, line, column, excerpt, file: file === own.file ? undefined : shown(file) };
    };
    // A warning with no field is about the text that kustomize wrote, which nobody edits.
    const [errors, warnings] = [result.errors.map(move), result.warnings.filter(({ path }) => path).map(move)];
    return { ...result, file: shown(own.file), line: own.line, ...this.title, errors, warnings };
  }

  /** Where an object with no manifest comes from: a generator's entry, or else the overlay as a whole. */
  private generatorOf({ kind, name }: Entry): Place {
    const field = kind === "Secret" ? "secretGenerator" : "configMapGenerator";
    const generators = kind === "Secret" || kind === "ConfigMap" ? [...chainsOf(this.root)].flat() : [];
    for (const { fields, place } of generators) {
      const index = listAt(fields, field).findIndex((each) => name.includes(textAt(each, "name")));
      if (index >= 0) return place([field, index]);
    }
    return this.root.place([]);
  }

  private layerOf(entry: Entry): Layer {
    const place = (path: Path) => ({ file: entry.input.path, ...entry.place(path) });
    return { pointer: [], value: entry.value, kind: "", name: "", place };
  }

  /** The last to apply comes first. A component's patches are for the objects of what includes it. */
  private readonly patchesOf = memoize((owner: Kustomization): Layer[] => {
    const own = owner.patches.flatMap((patch) => layersOf(this.files, owner, patch)).reverse();
    const components = owner.bases.filter(({ fields }) => fields.kind === "Component").reverse();
    return [...own, ...components.flatMap(this.patchesOf)];
  });

  private originOf(rendered: Entry): Origin | undefined {
    this.origins ??= this.readOrigins();
    const exact = this.origins.get(keyOf(rendered.kind, rendered));
    if (exact) return exact;
    let [best, bestLikeness]: [Origin | undefined, number] = [undefined, 0];
    for (const origin of this.origins.values()) {
      const score = origin.entry.kind === rendered.kind ? likeness(origin, rendered) : 0;
      if (score > bestLikeness) [best, bestLikeness] = [origin, score];
    }
    return best;
  }

  private readOrigins(): Map<string, Origin> {
    const origins = new Map<string, Origin>();
    for (const chain of chainsOf(this.root)) {
      for (const entry of chain.at(-1)?.resources.flatMap(this.files.entries) ?? []) {
        const placed = placeIn(chain, { name: entry.name, namespace: entry.namespace });
        origins.set(keyOf(entry.kind, placed), { ...placed, entry, chain });
      }
    }
    return origins;
  }
}
