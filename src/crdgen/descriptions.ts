import { type CrdManifest, InputError, walkSchema } from "../core/index.js";
import { copyManifest } from "./manifest.js";

/** A manifest whose schemas have no description of more than `limit` characters. A limit of 0 leaves them out. */
export function withShortDescriptions<Manifest extends CrdManifest>(manifest: Manifest, limit?: number): Manifest {
  if (limit === undefined) return manifest;
  if (!Number.isInteger(limit) || limit < 0) {
    throw new InputError(`the limit on descriptions must be a whole number from 0 up, but is ${limit}`);
  }
  const copy = copyManifest(manifest);
  for (const { schema } of copy.spec.versions.flatMap((version) => walkSchema(version.schema?.openAPIV3Schema ?? {}))) {
    if (limit === 0) delete schema.description;
    else if (schema.description) schema.description = shortened(schema.description, limit);
  }
  return copy;
}

/** Ends with the last whole sentence that fits, or else the last whole word. */
function shortened(text: string, limit: number): string {
  const characters = [...text];
  if (characters.length <= limit) return text;
  // One more than fits, which tells whether the last one ends something.
  const head = characters.slice(0, limit + 1).join("");
  return /^.*[.!?](?=\s)/s.exec(head)?.[0] ?? /^.*\S(?=\s)/s.exec(head)?.[0] ?? characters.slice(0, limit).join("");
}
