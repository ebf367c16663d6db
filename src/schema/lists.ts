import type { TArray, TSchema } from "@sinclair/typebox";
import type { ListOptions } from "./options.js";
import type { WithDefault, Written } from "./shape.js";
import { Type } from "./type.js";

/** A list of objects that differ in `keys`. Updates match items by them, so rules on an item can read `oldSelf`. */
export function keyedList<Item extends TSchema, Default extends Written<Item>[] | undefined = never>(
  keys: readonly (keyof Written<NoInfer<Item>> & string)[],
  item: Item,
  options?: ListOptions<Default>,
): WithDefault<TArray<Item>, Default> {
  return Type.Array<Item, Default>(item, { ...options, listType: "map", listMapKeys: keys });
}

/** A list without duplicates. */
export function setOf<Item extends TSchema, Default extends Written<Item>[] | undefined = never>(
  item: Item,
  options?: ListOptions<Default>,
): WithDefault<TArray<Item>, Default> {
  return Type.Array<Item, Default>(item, { ...options, uniqueItems: true });
}

/** A list that server-side apply replaces as a whole. */
export function atomicList<Item extends TSchema, Default extends Written<Item>[] | undefined = never>(
  item: Item,
  options?: ListOptions<Default>,
): WithDefault<TArray<Item>, Default> {
  return Type.Array<Item, Default>(item, { ...options, listType: "atomic" });
}
