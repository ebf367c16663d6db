import type { JsonObject } from "./json.js";

/** Does a conversion webhook's work: returns the object in another `apiVersion`, or throws. It leaves its argument alone. */
export type Converter = (object: JsonObject, apiVersion: string) => JsonObject;

// A registered symbol, since a user's module may have loaded another copy of the package.
const CONVERTER = Symbol.for("crdbox.converter");

/** The converter of the definition from which a manifest was generated, if it has one. A copy of the manifest has none. */
export function converterOf(manifest: unknown): Converter | undefined {
  return (manifest as { [CONVERTER]?: Converter } | null | undefined)?.[CONVERTER];
}

/** Lets a manifest carry a converter, in a way that neither printing nor comparing it shows. */
export function attachConverter<Manifest extends object>(manifest: Manifest, convert: Converter | undefined): Manifest {
  return convert ? Object.defineProperty(manifest, CONVERTER, { value: convert, configurable: true }) : manifest;
}
