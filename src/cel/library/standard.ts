import { actualSize, product, scale, scanCost, scanEstimate } from "../cost.js";
import { type FunctionDeclaration, func, type Library, method, type Pricing } from "../declarations.js";
import { listContains } from "../equality.js";
import { STANDARD_MACROS } from "../syntax/macros.js";
import { BOOL, BYTES, INT, LIST, MAP, NULL, STRING, TYPE } from "../types.js";
import { CelError, type CelMap, type List, NO_SUCH_OVERLOAD, type Outcome, type Value } from "../values.js";
import { A, B, builtIn, LIST_OF_A, MAP_OF_A_B, ORDERED_TYPES, planned } from "./common.js";

function mapContains(key: Value, map: CelMap): Outcome {
  const found = map.find(key);
  return found instanceof CelError ? found : found !== undefined;
}

function stringTest(name: string, run: (text: string, part: string) => boolean, pricing: Pricing): FunctionDeclaration {
  return { name, overloads: [method([STRING, STRING], BOOL, run, pricing)], mismatch: () => NO_SUCH_OVERLOAD };
}

/** The estimate reads the affix, the tracker the whole string. */
const AFFIX: Pricing = { cost: ([text]) => scanCost(text), estimate: ([, affix]) => ({ cost: scanEstimate(affix) }) };

export const standardLibrary: Library = {
  macros: STANDARD_MACROS,
  types: [...ORDERED_TYPES, NULL, LIST, MAP, TYPE],
  functions: [
    { name: "_?_:_", overloads: [func([BOOL, A, A], A, planned)] },
    { name: "_&&_", overloads: [func([BOOL, BOOL], BOOL, planned)] },
    { name: "_||_", overloads: [func([BOOL, BOOL], BOOL, planned)] },
    { name: "!_", overloads: [func([BOOL], BOOL, planned)] },
    { name: "@not_strictly_false", overloads: [func([BOOL], BOOL, planned)] },
    { name: "_[_]", overloads: [func([LIST_OF_A, INT], A, planned), func([MAP_OF_A_B, A], B, planned)] },
    {
      name: "@in",
      overloads: [
        func([A, LIST_OF_A], BOOL, (item: Value, list: List) => listContains(list, item), {
          cost: ([, list]) => actualSize(list),
          estimate: ([, list]) => ({ cost: scale(list.size.max, 1) }),
        }),
        func([A, MAP_OF_A_B], BOOL, mapContains),
      ],
      mismatch: () => NO_SUCH_OVERLOAD,
    },
    builtIn(
      "size",
      [STRING, BYTES, LIST_OF_A, MAP_OF_A_B].flatMap((type) => [
        func([type], INT, actualSize),
        method([type], INT, actualSize),
      ]),
    ),
    stringTest("startsWith", (text, prefix) => text.startsWith(prefix), AFFIX),
    stringTest("endsWith", (text, suffix) => text.endsWith(suffix), AFFIX),
    stringTest("contains", (text, part) => text.includes(part), {
      cost: ([text, part]) => scanCost(text) * scanCost(part),
      estimate: ([text, part]) => ({ cost: product(scanEstimate(text), scanEstimate(part)) }),
    }),
  ],
};
