// What kustomize-controller builds for a Flux Kustomization.
import { existsSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative, sep } from "node:path";
import { isObject, type Json, type JsonObject, type Path, stringifyJson, valueAt } from "../../../core/index.js";
import { isFolder } from "../../../files/index.js";
import type { Entry, Place } from "../../results/index.js";
import {
  KUSTOMIZATION_FILES,
  type Kustomization,
  type Kustomizations,
  listAt,
  realPath,
  textAt,
} from "../kustomizations.js";
import { FluxObjects, type Housed } from "./flux-objects.js";
import { layOutArtifact, mirror, possibleRoots, within } from "./flux-sources.js";
import type { Build, Built } from "./kustomize.js";
import type { SourceFiles } from "./layers.js";

export const FLUX_GROUP = "kustomize.toolkit.fluxcd.io";
/** The fields of Flux's spec that set a field of the kustomization, and those that add to a list of it. */
const SET_FIELDS = { targetNamespace: "namespace", namePrefix: "namePrefix", nameSuffix: "nameSuffix" };
const ADDED_FIELDS = ["patches", "components", "images"];

export interface FluxKustomization extends Housed {
  place(path: Path): Place;
}

/** A kustomization with Flux's additions, and the root of the source that it is in. */
export interface FluxPlan {
  root: string;
  kustomization: Kustomization;
}

export interface FluxContext {
  kustomizations: Kustomizations;
  files: SourceFiles;
  isExcluded(file: string): boolean;
  isCopy: boolean;
}

export function isFluxKustomization({ group, kind }: Entry): boolean {
  return group === FLUX_GROUP && kind === "Kustomization";
}

export class Flux {
  readonly objects = new FluxObjects();
  private readonly artifacts = new Map<Json, string>();
  private scratch?: string;

  constructor(private readonly context: FluxContext) {}

  /** Whether its source is this repository, as far as one can tell: `flux bootstrap` made it, or nothing here does. */
  isLocal(owner: FluxKustomization): boolean {
    const { kind, name, source } = this.sourceOf(owner);
    return kind !== "ExternalArtifact" && (name === "flux-system" || !source);
  }

  /** Undefined if its path is not in this repository. */
  plan(owner: FluxKustomization): FluxPlan | undefined {
    const path = textAt(owner.entry.value, "spec", "path");
    const roots = possibleRoots(owner.place([]).file, this.context.isCopy);
    const artifact = this.artifactOf(owner, roots);
    // Every repository has a top folder, so finding that proves nothing.
    if (!artifact && !this.isLocal(owner) && within("top", path) === "top") return undefined;
    const root = (artifact ? [artifact] : roots).find((each) => isFolder(within(each, path)));
    return root === undefined ? undefined : { root, kustomization: this.amend(within(root, path), owner) };
  }

  /** Flux rewrites the kustomization in its own copy of the source. Ours is made of links. */
  async build({ root, kustomization: { folder, fields } }: FluxPlan, build: Build): Promise<Built> {
    if (listAt(fields, "resources").length === 0 && !this.context.kustomizations.at(folder)) return { text: "" };
    const top = this.newFolder();
    const twin = mirror(root, top, relative(root, folder).split(sep).filter(Boolean), KUSTOMIZATION_FILES);
    writeFileSync(join(twin, "kustomization.yaml"), stringifyJson(fields));
    const built = await build(twin, ["--load-restrictor", "LoadRestrictionsNone"]);
    return built.failure ? { failure: built.failure.replaceAll(top, root) } : built;
  }

  isScratch(path: string): boolean {
    return this.scratch !== undefined && path.startsWith(this.scratch);
  }

  cleanUp(): void {
    if (this.scratch) rmSync(this.scratch, { recursive: true, force: true });
  }

  private newFolder(): string {
    this.scratch ??= realpathSync.native(mkdtempSync(join(tmpdir(), "crdbox-")));
    return mkdtempSync(this.scratch + sep);
  }

  private sourceOf(owner: FluxKustomization) {
    const field = (key: string) => textAt(owner.entry.value, "spec", "sourceRef", key);
    const [kind, name] = [field("kind"), field("name")];
    return { kind, name, source: this.objects.find(kind, name, owner, field("namespace") || undefined) };
  }

  private artifactOf(owner: FluxKustomization, roots: readonly string[]): string | undefined {
    const { name, source } = this.sourceOf(owner);
    const artifact = listAt(source?.value, "spec", "artifacts").find((each) => textAt(each, "name") === name);
    if (artifact && !this.artifacts.has(artifact)) {
      const folder = this.newFolder();
      layOutArtifact(artifact, roots, folder);
      this.artifacts.set(artifact, folder);
    }
    return this.artifacts.get(artifact ?? null);
  }

  /** Without a kustomization, Flux takes each manifest below the folder, and each folder that has one. */
  private scan(folder: string, visited = new Set<string>()): string[] {
    const { kustomizations, files, isExcluded } = this.context;
    visited.add(realPath(folder));
    const names = readdirSync(folder).filter((name) => !/^(?:\.git|\.github|node_modules)$/.test(name));
    return names.sort().flatMap((name) => {
      const [path, real] = [join(folder, name), realPath(join(folder, name))];
      if (isFolder(path)) {
        const nested = kustomizations.at(real);
        if (nested) return isExcluded(nested.file) ? [] : path;
        return visited.has(real) ? [] : this.scan(path, visited);
      }
      const entries = /\.ya?ml$/.test(name) && !isExcluded(real) ? files.entries(real) : [];
      return entries.length > 0 && entries.every((entry) => entry.apiVersion && entry.kind) ? path : [];
    });
  }

  private amend(folder: string, owner: FluxKustomization): Kustomization {
    const { kustomizations } = this.context;
    const spec = valueAt(owner.entry.value, ["spec"]);
    const written = kustomizations.at(folder);
    const own = written?.fields ?? { resources: this.scan(folder).map((path) => `./${relative(folder, path)}`) };
    const fields: JsonObject = { ...own };
    for (const [from, to] of Object.entries(SET_FIELDS)) if (textAt(spec, from)) fields[to] = textAt(spec, from);
    for (const field of ADDED_FIELDS.filter((each) => listAt(spec, each).length > 0)) {
      fields[field] = [...listAt(own, field), ...listAt(spec, field)];
    }
    if (isObject(spec) && spec.ignoreMissingComponents === true) {
      fields.components = listAt(fields, "components").filter((path) => existsSync(join(folder, textAt(path))));
    }
    const place = ([field, index, ...rest]: Path) => {
      const added = field === "patches" ? Number(index) - listAt(own, "patches").length : -1;
      if (added >= 0) return owner.place(["spec", "patches", added, ...rest]);
      return written?.place([field, index, ...rest].flatMap((step) => step ?? [])) ?? owner.place(["spec", "path"]);
    };
    return kustomizations.describe({ folder, file: written?.file ?? owner.place([]).file, fields, place });
  }
}
