import { basename, join } from "node:path";
import { toJsonSchema } from "../../ajv/json-schema.js";
import { InputError, isInputError, jsonEqual } from "../../core/index.js";
import {
  buildVariants,
  CrdRefusedError,
  type CrdVariant,
  type GenerateOptions,
  loadDefinitions,
  requireInstallable,
} from "../../crdgen/index.js";
import type { CrdDefinition } from "../../schema/index.js";
import { stringifyYaml } from "../../yaml/index.js";
import { applyChanges, type FileChange, JSON_SCHEMA_FOLDER, originNotice, planChanges } from "./output-folder.js";

export interface Source {
  /** The module's path. Generated files name its last part as their origin. */
  file: string;
  definitions: readonly CrdDefinition[];
}

export interface FolderOptions extends GenerateOptions {
  out: string;
  /** Only compare. */
  check?: boolean;
  jsonSchema?: boolean;
}

export interface Generation {
  /** All that the definitions give, changed or not. */
  paths: string[];
  changes: FileChange[];
  /** If there are any, nothing was compared or written. */
  refusals: { fileName: string; error: CrdRefusedError }[];
  warnings: string[];
}

export async function loadSources(modules: readonly string[]): Promise<Source[]> {
  const sources: Source[] = [];
  for (const file of modules) sources.push({ file, definitions: await loadDefinitions(file) });
  return sources;
}

/** Checks every variant of every definition, and only then brings the folder up to date. */
export function generateFolder(sources: readonly Source[], options: FolderOptions): Generation {
  const variants = sources.flatMap((source) =>
    variantsOf(source).map((variant) => ({ ...variant, file: source.file })),
  );
  const { refusals, warnings } = review(variants, options);
  if (refusals.length) return { paths: [], changes: [], refusals, warnings };

  const files = new Map<string, string>();
  for (const variant of withoutRepeats(variants)) {
    const notice = originNotice(basename(variant.file));
    files.set(variant.fileName, `# ${notice}\n${stringifyYaml(variant.manifest)}`);
    if (options.jsonSchema) for (const [name, text] of jsonSchemaFiles(variant, notice)) files.set(name, text);
  }
  const changes = planChanges(
    options.out,
    files,
    sources.map(({ file }) => basename(file)),
  );
  if (!options.check) applyChanges(options.out, changes);
  return { paths: [...files.keys()].map((name) => join(options.out, name)), changes, refusals, warnings };
}

function variantsOf({ file, definitions }: Source): CrdVariant[] {
  try {
    return definitions.flatMap(buildVariants);
  } catch (error) {
    throw isInputError(error) ? new InputError(error.reason, { file }) : error;
  }
}

function review(variants: readonly CrdVariant[], options: GenerateOptions): Pick<Generation, "refusals" | "warnings"> {
  const refusals: Generation["refusals"] = [];
  const warnings = new Set<string>();
  for (const { fileName, manifest } of variants) {
    try {
      for (const warning of requireInstallable([manifest], options))
        warnings.add(`${manifest.metadata.name}: ${warning}`);
    } catch (error) {
      if (!(error instanceof CrdRefusedError)) throw error;
      if (!refusals.some((earlier) => earlier.error.message === error.message)) refusals.push({ fileName, error });
    }
  }
  return { refusals, warnings: [...warnings] };
}

/** Two modules may export one definition. Two different ones must not share a file, even where case is ignored. */
function withoutRepeats<Variant extends CrdVariant & { file: string }>(variants: readonly Variant[]): Variant[] {
  const byName = new Map<string, Variant>();
  for (const variant of variants) {
    const key = variant.fileName.toLowerCase();
    const earlier = byName.get(key);
    if (!earlier) byName.set(key, variant);
    else if (!jsonEqual(earlier.manifest, variant.manifest)) {
      throw new InputError(
        `two different CRDs would be written to ${variant.fileName}: give one another \`fileName\``,
        { file: variant.file },
      );
    }
  }
  return [...byName.values()];
}

function jsonSchemaFiles({ fileName, manifest }: CrdVariant, notice: string): [name: string, text: string][] {
  const stem = fileName.replace(/\.ya?ml$/, "");
  return manifest.spec.versions
    .filter(({ served }) => served)
    .map(({ name: version }) => {
      const schema = { $comment: notice, ...toJsonSchema(manifest, { version }) };
      return [join(JSON_SCHEMA_FOLDER, `${stem}_${version}.json`), `${JSON.stringify(schema, null, 2)}\n`];
    });
}
