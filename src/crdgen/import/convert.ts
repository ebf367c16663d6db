import {
  formatPath,
  getOwn,
  InputError,
  type InputLocation,
  isInputError,
  isObject,
  type Path,
} from "../../core/index.js";
import type { CrdDefinition } from "../../schema/definition.js";
import { asManifest } from "../../validation/index.js";
import { buildManifest } from "../manifest.js";
import { writeDefinition } from "./definition.js";
import { type Expression, evaluate } from "./expression.js";
import { moduleText } from "./module-text.js";

export interface ConvertOptions {
  /** The name of the manifest that the module generates, if not the usual one. */
  fileName?: string;
  locate?: (path: Path) => InputLocation;
}

export interface Converted {
  /** The module's source. */
  text: string;
  /** Where the generated CRD will differ from the original. */
  warnings: { path: Path; message: string }[];
}

/** Turns a manifest into a module. Throws `InputError` for one that is malformed, or that the kit cannot hold. */
export function convertCrd(input: unknown, { fileName, locate = () => ({}) }: ConvertOptions = {}): Converted {
  const dropped: Path[] = [];
  const manifest = asManifest(input, locate, { omit: "nulls", onDropped: (path) => dropped.push(path) });
  const definition = writeDefinition(manifest, fileName);
  const changed = differences(manifest.spec, generatedSpec(definition, locate), ["spec"]);

  const warning = (reason: string) => (path: Path) => ({ path, message: `${formatPath(path)} ${reason}` });
  return {
    text: moduleText(definition, manifest.spec.names.kind),
    warnings: [
      ...dropped.filter(([top]) => top === "spec").map(warning("is left out: it is null or unknown to the server")),
      ...changed.map(warning("will not be generated as it is written here")),
    ],
  };
}

function generatedSpec(definition: Expression, locate: (path: Path) => InputLocation): unknown {
  try {
    return buildManifest(evaluate(definition) as CrdDefinition, new Set())?.spec;
  } catch (error) {
    if (!isInputError(error)) throw error;
    throw new InputError(`cannot import ${error.reason}`, locate([]));
  }
}

function differences(wanted: unknown, actual: unknown, path: Path): Path[] {
  if (Array.isArray(wanted) && Array.isArray(actual) && wanted.length === actual.length) {
    return wanted.flatMap((item, index) => differences(item, actual[index], [...path, index]));
  }
  if (!isObject(wanted) || !isObject(actual)) return wanted === actual ? [] : [path];
  const keys = new Set([...Object.keys(wanted), ...Object.keys(actual)]);
  return [...keys].flatMap((key) => differences(getOwn(wanted, key), getOwn(actual, key), [...path, key]));
}
