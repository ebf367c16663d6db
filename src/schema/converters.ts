import type { TSchema } from "@sinclair/typebox";
import type { ReadMetadata, ResourceBody } from "./resource.js";
import type { Flatten } from "./shape.js";

type Stored<Schema> = ResourceBody<Schema, "read", string>;

/**
 * Makes the fields of one version from an object of another. The server does not fill in defaults afterwards, so the
 * result needs them. `apiVersion` and `kind` are added. Of a returned `metadata`, the labels and annotations count.
 */
export type VersionConverter<From extends TSchema, To extends TSchema> = (
  object: Flatten<{ apiVersion: string; kind: string; metadata: ReadMetadata } & Stored<From>>,
) => Flatten<{ metadata?: ReadMetadata } & Stored<To>>;

/** By the version to convert from, then the one to convert to. Other pairs are reached through several steps. */
export type Converters<Schemas extends Record<string, TSchema>> = {
  [From in keyof Schemas]?: { [To in Exclude<keyof Schemas, From>]?: VersionConverter<Schemas[From], Schemas[To]> };
};
