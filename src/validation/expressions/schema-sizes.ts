import { type CrdSchema, MAX_REQUEST_BYTES, type Path, valuesOf } from "../../core/index.js";
import { utf8Length } from "../../formats/index.js";
import type { Behaviours } from "../versions.js";
import { visibleSchema } from "./resource-schema.js";
import { propertyNamed, typeOfSchema } from "./schema-types.js";

/** The largest request, less the two brackets or quotes around a value. */
const MAX_CONTENT_BYTES = MAX_REQUEST_BYTES - 2;
const MAX_BYTES_PER_CHARACTER = 4n;

/** The fewest bytes of JSON that a value of this schema takes. 0 if rules cannot see it. */
export function minSize(schema: CrdSchema): number {
  switch (typeOfSchema(schema, "")?.kind) {
    case undefined:
      return 0;
    case "object":
      return minObjectSize(visibleSchema(schema));
    case "timestamp":
      return schema.format === "date" ? 12 : 21;
    case "bool":
      return 4;
    case "duration":
      return 3;
    case "int":
    case "double":
    case "dyn":
      return 1;
    default:
      return 2;
  }
}

function minObjectSize({ properties = {}, required = [] }: CrdSchema): number {
  let size = 2;
  for (const [name, property] of Object.entries(properties)) {
    const valueSize = required.includes(name) && (property.default ?? null) === null ? minSize(property) : 0;
    if (valueSize) size += utf8Length(name) + valueSize + 4;
  }
  return size;
}

export interface SizeBound {
  readonly max: bigint;
  /** Whether only the size of a request limits it. */
  readonly isUnbounded: boolean;
}

function bound(declared: number | bigint | undefined, bytesPerEntry = 1): SizeBound {
  if (declared === undefined) return { max: BigInt(Math.floor(MAX_CONTENT_BYTES / bytesPerEntry)), isUnbounded: true };
  return { max: declared > 0 ? BigInt(declared) : 0n, isUnbounded: false };
}

function stringBound({ maxLength, enum: values }: CrdSchema): SizeBound {
  if (maxLength !== undefined) {
    return { max: BigInt.asUintN(64, bound(maxLength).max * MAX_BYTES_PER_CHARACTER), isUnbounded: false };
  }
  if (!values?.length) return bound(undefined);
  return bound(
    values.reduce<number>((most, value) => Math.max(most, typeof value === "string" ? utf8Length(value) : 0), 0),
  );
}

function boundOf(schema: CrdSchema, has: Behaviours): SizeBound | undefined {
  switch (typeOfSchema(schema, "")?.kind) {
    case undefined:
      return undefined;
    case "list":
      return bound(schema.maxItems, minSize(schema.items ?? {}) + 1);
    case "map":
      return bound(schema.maxProperties, minSize(valuesOf(schema) ?? {}) + 6);
    case "string":
      return stringBound(schema);
    case "bytes":
      return bound(schema.maxLength);
    case "dyn":
      return stringBound(has.celIntOrStringLength ? { maxLength: schema.maxLength } : {});
    case "duration":
      return bound(32);
    case "timestamp":
      return bound(schema.format === "date" ? 12 : 32);
    default:
      return bound(0);
  }
}

/** The size of what `steps` lead to, and its path, with 0 for a list's items and `*` for a map's values. */
export function boundAt(
  root: CrdSchema,
  steps: readonly string[],
  has: Behaviours,
): (SizeBound & { path: Path }) | undefined {
  let schema = root;
  const path: Path = [];
  for (const [index, step] of steps.entries()) {
    const values = schema.type === "object" ? valuesOf(schema) : undefined;
    // The server takes a map's keys to have no length.
    if (step === "@keys") return values && index === steps.length - 1 ? { ...bound(0), path } : undefined;
    const isEntry = step === "@items" || step === "@values";
    const [name, next] = isEntry ? [values ? "*" : 0, values ?? schema.items] : (propertyNamed(schema, step) ?? []);
    if (name === undefined || !next) return undefined;
    path.push(name);
    schema = visibleSchema(next);
  }
  const found = boundOf(schema, has);
  return found && { ...found, path };
}
