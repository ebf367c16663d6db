import { func, type Library } from "../declarations.js";
import { type BuiltMap, describeKey } from "../maps.js";
import { TWO_VARIABLE_MACROS } from "../syntax/macros.js";
import { CelError, type CelMap, type Outcome, type Value } from "../values.js";
import { A, B, MAP_OF_A_B } from "./common.js";

/** Only the macros can call this, on the map that they are building, so it changes that map in place. */
function insert(map: BuiltMap, key: Value, value: Outcome): Outcome {
  if (map.find(key) !== undefined) return new CelError(`insert failed: key ${describeKey(key)} already exists`);
  map.set(key, value);
  return map;
}

function insertAll(map: BuiltMap, entries: CelMap): Outcome {
  for (const key of entries.keys()) {
    const inserted = insert(map, key, entries.find(key) ?? null);
    if (inserted instanceof CelError) return inserted;
  }
  return map;
}

export const twoVariableLibrary: Library = {
  macros: TWO_VARIABLE_MACROS,
  functions: [
    {
      name: "cel.@mapInsert",
      overloads: [func([MAP_OF_A_B, A, B], MAP_OF_A_B, insert), func([MAP_OF_A_B, MAP_OF_A_B], MAP_OF_A_B, insertAll)],
    },
  ],
};
