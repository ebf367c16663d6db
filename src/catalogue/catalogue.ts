import type { CrdManifest } from "../core/index.js";
import { isInputError, jsonEqual } from "../core/index.js";
import type { CrdFile } from "../files/crd-files.js";
import type { Validator, ValidatorOptions } from "../validation/index.js";
import { createEngine } from "../validation/index.js";
import { type Selection, servesSelection } from "./selection.js";

export const BUILTIN_GROUP = "machineconfiguration.openshift.io";
const BUILTIN_ORIGIN = "the built-in API";

export interface KindSchema {
  manifest: CrdManifest;
  validator: Validator;
  /** Where the CRD is, for a message. */
  origin: string;
  /** Every given CRD of this kind, chosen or not. */
  variants: readonly CrdFile[];
}

/** Why the CRDs of a kind cannot be used. */
export interface SchemaProblem {
  reason: "ConflictingCrds" | "UnusableCrd";
  message: string;
}

export type Lookup = KindSchema | SchemaProblem | undefined;

const originOf = ({ file, document }: CrdFile) => `${file}:${document.line}`;
/** A CRD from a file may lack anything. */
const kindKey = ({ spec }: CrdManifest) => `${spec?.group}/${spec?.names?.kind}`;

/** A cluster's export of a CRD has the defaults that its source may leave out. */
function comparable({ spec }: CrdManifest): unknown {
  const kind = String(spec?.names?.kind);
  const names = { listKind: `${kind}List`, singular: kind.toLowerCase(), ...spec?.names };
  return { conversion: { strategy: "None" }, preserveUnknownFields: false, ...spec, names };
}

function distinct(crds: readonly CrdFile[]): CrdFile[] {
  const kept: CrdFile[] = [];
  for (const crd of crds) {
    if (!kept.some((other) => jsonEqual(comparable(other.manifest), comparable(crd.manifest)))) kept.push(crd);
  }
  return kept;
}

export function unusable(origin: string, error: unknown): SchemaProblem {
  if (!isInputError(error)) throw error;
  return { reason: "UnusableCrd", message: `the CRD at ${origin} cannot be used: ${error.message}` };
}

/** The schema for each kind: the user's CRDs first, and then the built-in API. Each is prepared at its first use. */
export class Catalogue {
  private readonly lookups = new Map<string, Lookup>();

  constructor(
    readonly crds: readonly CrdFile[],
    readonly selection: Selection,
    private readonly options: ValidatorOptions,
  ) {}

  async find(group: string, kind: string): Promise<Lookup> {
    const key = `${group}/${kind}`;
    if (!this.lookups.has(key)) {
      const builtin = () => (group === BUILTIN_GROUP ? this.findBuiltin(kind) : undefined);
      this.lookups.set(key, this.findGiven(key) ?? (await builtin()));
    }
    return this.lookups.get(key);
  }

  /** The message for each conflict that the selection leaves over one of `crds`, with that CRD. */
  *conflicts(crds: readonly CrdFile[]): Generator<[string, CrdFile]> {
    const seen = new Set<string>();
    for (const crd of crds) {
      if (seen.has(kindKey(crd.manifest))) continue;
      const variants = this.variantsOf(kindKey(crd.manifest));
      for (const variant of variants) seen.add(kindKey(variant.manifest));
      const chosen = this.choose(variants);
      if (chosen.length > 1) yield [this.conflict(chosen, variants).message, crd];
    }
  }

  private variantsOf(key: string): CrdFile[] {
    const ofKind = this.crds.filter(({ manifest }) => kindKey(manifest) === key);
    const names = new Set(ofKind.map(({ manifest }) => manifest.metadata?.name));
    // A kustomize patch has a CRD's name, but not its kind.
    return this.crds.filter(({ manifest }) => names.has(manifest.metadata?.name) && manifest.spec?.names?.kind);
  }

  /** A CRD with no rival is used whatever its annotations say. */
  private choose(variants: readonly CrdFile[]): CrdFile[] {
    const selected = distinct(variants.filter(({ manifest }) => servesSelection(manifest, this.selection)));
    if (selected.length > 0) return selected;
    const all = distinct(variants);
    return all.length === 1 ? all : [];
  }

  private conflict(chosen: readonly CrdFile[], variants: readonly CrdFile[]): SchemaProblem {
    const rivals = chosen.length > 0 ? chosen : variants;
    const flags = `--feature-set ${this.selection.featureSet} and --cluster-profile ${this.selection.clusterProfile}`;
    const outcome = chosen.length > 0 ? "do not choose between them" : "fit none of them";
    const places = rivals.map(originOf).join(", ");
    const message = `different CRDs are named ${rivals[0]?.manifest.metadata?.name} (${places}), and ${flags} ${outcome}`;
    return { reason: "ConflictingCrds", message };
  }

  private findGiven(key: string): Lookup {
    const variants = this.variantsOf(key);
    if (variants.length === 0) return undefined;
    const chosen = this.choose(variants);
    const [crd, rival] = chosen;
    return crd && !rival ? this.prepare(crd.manifest, originOf(crd), variants) : this.conflict(chosen, variants);
  }

  private async findBuiltin(kind: string): Promise<Lookup> {
    const { builtinCrd } = await import("./builtin-crds.js");
    const manifest = builtinCrd(kind, this.selection.gates);
    return manifest && this.prepare(manifest, BUILTIN_ORIGIN, []);
  }

  private prepare(manifest: CrdManifest, origin: string, variants: readonly CrdFile[]): Lookup {
    try {
      const validator = createEngine(manifest, { ...this.options, lazy: true, trusted: origin === BUILTIN_ORIGIN });
      return { manifest, origin, variants, validator };
    } catch (error) {
      return unusable(origin, error);
    }
  }
}
