import { getOwn, InputError, memoize } from "../../core/index.js";
import { int32, int64, type TSchema, Type } from "../../schema/index.js";
import { IntOrString, Quantity, Time } from "./scalars.js";
import { type Field, isScalar, readField, type ScalarName } from "./shape.js";
import { SHAPES } from "./shapes.generated.js";

/** By type and field. `field[*]` stands for the items of a list or the values of a map. */
export type Descriptions = { readonly [type: string]: { readonly [field: string]: string } | undefined };

const SCALARS: Record<ScalarName, TSchema> = {
  string: Type.String(),
  boolean: Type.Boolean(),
  int32: int32(),
  int64: int64(),
  Time,
  Quantity,
  IntOrString,
};

const described = (schema: TSchema, description: string | undefined): TSchema =>
  description === undefined ? schema : { ...schema, description };

function contained(value: TSchema, { container, keywords }: Field): TSchema {
  if (container === "list") return { ...Type.Array(value), ...keywords };
  return { ...(container === "map" ? Type.Record(Type.String(), value) : value), ...keywords };
}

/** Gives the schema of a type by its name, and builds each one once. */
export function schemaBuilder(descriptions: Descriptions = {}): (name: string) => TSchema {
  const schemaOf = memoize((name: string): TSchema => {
    if (isScalar(name)) return SCALARS[name];
    const shape = getOwn(SHAPES, name);
    if (!shape) throw new InputError(`Kubernetes has no type ${name}`);
    const texts = descriptions[name] ?? {};
    const fields = Object.entries(shape.fields).map(([key, fieldShape]) => {
      const field = readField(fieldShape);
      const schema = described(contained(described(schemaOf(field.type), texts[`${key}[*]`]), field), texts[key]);
      return [key, shape.required?.includes(key) ? schema : Type.Optional(schema)];
    });
    return Type.Object(Object.fromEntries(fields), shape.mapType && { mapType: shape.mapType });
  });
  return schemaOf;
}
