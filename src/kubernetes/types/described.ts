import { schemaBuilder } from "./build.js";
import type * as schemas from "./schemas.generated.js";
import { SHAPES } from "./shapes.generated.js";

type Schemas = typeof schemas;

/** An interface, so that a declaration file can name it. */
export interface DescribedTypes extends Schemas {}

type FieldNames<Name extends keyof Schemas> = keyof Schemas[Name]["properties"] & string;

/** By type and field. `"field[*]"` stands for the items of a list or the values of a map. */
export type TypeDescriptions = {
  [Name in keyof Schemas]?: { [Field in FieldNames<Name> | `${FieldNames<Name>}[*]`]?: string };
};

/** Kubernetes' types with descriptions of your own on their fields, wherever the types occur in one another. */
export function withDescriptions(descriptions: TypeDescriptions): DescribedTypes {
  const schemaOf = schemaBuilder(descriptions);
  return Object.fromEntries(Object.keys(SHAPES).map((name) => [name, schemaOf(name)])) as Schemas;
}
