import type { TSchema } from "@sinclair/typebox";
import * as typebox from "@sinclair/typebox";
import type { Marks } from "../schema/options.js";
import { Type as kit } from "../schema/type.js";

const { KindGuard } = typebox;

const SAFE_TO_DROP = [
  ...["type", "properties", "required", "allOf", "anyOf", "additionalProperties", "unevaluatedProperties"],
  ...["description", "title", "$id"],
];

function keywordsOf(schema: TSchema): string[] {
  return [...Object.keys(schema), ...(KindGuard.IsIntersect(schema) ? schema.allOf.flatMap(keywordsOf) : [])];
}

/** Marks `result` as a mistake if it lacks a keyword of the schemas that it was made from. */
function markLoss(result: TSchema, parts: readonly TSchema[], builder: string): TSchema {
  const kept = [...SAFE_TO_DROP, ...keywordsOf(result)];
  const lost = parts.flatMap(keywordsOf).find((keyword) => !kept.includes(keyword));
  if (!lost) return result;
  const marks: Marks = { "~fault": `TypeBox's ${builder} drops \`${lost}\`: use the Type of crdbox/schema` };
  return { ...result, ...marks };
}

/** These four drop the options of a union or an intersection. */
function reshaping(builder: "Pick" | "Omit" | "Partial" | "Required") {
  const build = typebox.Type[builder] as (schema: TSchema, ...rest: unknown[]) => TSchema;
  return (schema: TSchema, ...rest: unknown[]) => markLoss(build(schema, ...rest), [schema], builder);
}

const builders = {
  Composite: (parts: TSchema[], options?: object) => markLoss(typebox.Composite(parts, options), parts, "Composite"),
  Pick: reshaping("Pick"),
  Omit: reshaping("Omit"),
  Partial: reshaping("Partial"),
  Required: reshaping("Required"),
  Record: kit.Record,
};

/** TypeBox for users' modules. Some builders drop rules and leave no trace, so they can only be caught in the act. */
export const guardedTypeBox = { ...typebox, ...builders, Type: { ...typebox.Type, ...builders } };
