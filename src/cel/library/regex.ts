import { compileRegex, type Regex, type RegexOptions } from "../../formats/index.js";
import {
  actualSize,
  type Operand,
  product,
  REGEX_LENGTH_FACTOR,
  STRING_TRAVERSAL_FACTOR,
  scale,
  sum,
} from "../cost.js";
import { type FunctionDeclaration, func, type Library, method, type Pricing } from "../declarations.js";
import { BOOL, INT, listOf, STRING, type Type } from "../types.js";
import { CelError, type Int, isInt, List, NO_SUCH_OVERLOAD, type Outcome, type Value } from "../values.js";
import { builtIn } from "./common.js";

type Search = (regex: Regex, text: string, limit?: Int) => Outcome;

function tryCompile(pattern: string, options: RegexOptions): Regex | CelError {
  try {
    return compileRegex(pattern, options);
  } catch (error) {
    return new CelError((error as Error).message);
  }
}

/** A search in its two forms: with a pattern that is known only at run time, and with a constant one. */
function searching(search: Search, options: RegexOptions, errorPrefix: string) {
  return {
    run(text: string, pattern: string, limit?: Int): Outcome {
      const regex = tryCompile(pattern, options);
      return regex instanceof CelError ? new CelError(errorPrefix + regex.message) : search(regex, text, limit);
    },
    withPattern(pattern: string) {
      const regex = tryCompile(pattern, options);
      if (regex instanceof CelError) return regex;
      return (text: Value, _: string, limit?: Int) =>
        typeof text === "string" && isInt(limit ?? 0) ? search(regex, text, limit) : NO_SUCH_OVERLOAD;
    },
  };
}

const matchingCost: Pricing["cost"] = ([text, pattern]) =>
  Math.ceil((1 + actualSize(text)) * STRING_TRAVERSAL_FACTOR) * Math.ceil(actualSize(pattern) * REGEX_LENGTH_FACTOR);

function matchingEstimate(text: Operand, pattern: Operand): bigint {
  return product(scale(sum(text.size.max, 1n), STRING_TRAVERSAL_FACTOR), scale(pattern.size.max, REGEX_LENGTH_FACTOR));
}

function matches(options: RegexOptions): FunctionDeclaration {
  const { run, withPattern } = searching((regex, text) => regex.test(text), options, "");
  return {
    ...builtIn("matches", [
      // The server has a price only for the method.
      func([STRING, STRING], BOOL, run),
      method([STRING, STRING], BOOL, run, {
        cost: matchingCost,
        estimate: ([text, pattern]) => ({ cost: matchingEstimate(text, pattern) }),
      }),
    ]),
    withPattern,
    checkLiterals({ args, method: isMethod }) {
      // The server takes the first argument in brackets for the pattern, even where that is the text.
      const pattern = args[isMethod ? 1 : 0];
      if (pattern?.kind !== "literal" || typeof pattern.value !== "string") return undefined;
      const isValid = !(tryCompile(pattern.value, options) instanceof CelError);
      return isValid ? undefined : { offset: pattern.offset, message: "invalid matches argument" };
    },
  };
}

export function regexLibrary(options: RegexOptions): Library {
  const finder = (name: string, result: Type, tails: Type[][], search: Search): FunctionDeclaration => {
    const { run, withPattern } = searching(search, options, "Illegal regex: ");
    return {
      name,
      overloads: tails.map((tail) => method([STRING, STRING, ...tail], result, run)),
      withPattern,
      cost: matchingCost,
      estimate: ([text, pattern]) => ({ cost: matchingEstimate(text, pattern), resultSize: { ...text.size, min: 0n } }),
    };
  };
  return {
    functions: [
      matches(options),
      finder("find", STRING, [[]], (regex, text) => regex.findAll(text, 1)[0] ?? ""),
      finder(
        "findAll",
        listOf(STRING),
        [[], [INT]],
        (regex, text, limit = -1) => new List(regex.findAll(text, Number(limit))),
      ),
    ],
  };
}
