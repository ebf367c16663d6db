import { scanCost, scanEstimate } from "../cost.js";
import { type FunctionDeclaration, type Library, method } from "../declarations.js";
import { childrenOf, type Expr } from "../syntax/ast.js";
import { LIST, STRING, type Type } from "../types.js";
import { CelError, type List, type Outcome, typeOf } from "../values.js";
import { CLAUSES, type Clause } from "./string-format-clauses.js";

const DIRECTIVE = /%(?:%|(\.\d*)?(.)?)/gs;
const DEFAULT_PRECISION = 6;

type Fill = (clause: Clause, index: number, precision: number) => string | CelError;

/** Replaces each clause of `template` by what `fill` makes of the next of `count` arguments. */
function interpolate(template: string, count: number, fill: Fill): string | CelError {
  let text = "";
  let done = 0;
  let index = 0;
  for (const { 0: directive, 1: precision, 2: letter, index: offset } of template.matchAll(DIRECTIVE)) {
    text += template.slice(done, offset);
    done = offset + directive.length;
    if (directive === "%%") {
      text += "%";
      continue;
    }
    if (index >= count) return new CelError(`index ${index} out of range`);
    const clause = parseClause(precision, letter);
    if (clause instanceof CelError) return clause;
    const filled = fill(clause, index++, precision ? Number(precision.slice(1)) : DEFAULT_PRECISION);
    if (filled instanceof CelError) return new CelError(`error during formatting: ${filled.message}`);
    text += filled;
  }
  return text + template.slice(done);
}

function parseClause(precision: string | undefined, letter: string | undefined): Clause | CelError {
  const fault = (reason: string) => new CelError(`could not parse formatting clause: ${reason}`);
  if (letter === undefined) {
    if (precision === undefined) return new CelError("unexpected end of string");
    return fault("error while parsing precision: could not find end of precision specifier");
  }
  if (precision === ".") {
    const cause = 'error while converting precision to integer: strconv.Atoi: parsing "": invalid syntax';
    return fault(`error while parsing precision: ${cause}`);
  }
  return CLAUSES[letter] ?? fault(`unrecognized formatting clause "${letter}"`);
}

function refusal(clause: Clause, type: Type): CelError {
  return new CelError(`${clause.complaint}, was given ${type.name}`);
}

function format(template: string, args: List): Outcome {
  return interpolate(template, args.size, (clause, index, precision) => {
    const value = args.get(index);
    return clause.write(value, precision) ?? refusal(clause, typeOf(value));
  });
}

type Argument = Expr<{ type: Type }>;

/** The node, or the first part of a literal list or map, that the clause cannot write. */
function findMisfit(clause: Clause, node: Argument): Argument | undefined {
  if (node.type.kind !== "dyn" && !clause.kinds.includes(node.type.kind)) return node;
  const parts = node.kind === "list" || node.kind === "map" ? childrenOf(node) : [];
  return parts.map((part) => findMisfit(clause, part)).find(Boolean);
}

const checkLiterals: FunctionDeclaration["checkLiterals"] = ({ args: [template, list], offset }) => {
  if (template?.kind !== "literal" || typeof template.value !== "string" || list?.kind !== "list") return undefined;
  const args = childrenOf(list);
  let used = 0;
  let misfit: Argument | undefined;
  const result = interpolate(template.value, args.length, (clause, index) => {
    used++;
    misfit = findMisfit(clause, args[index] as Argument);
    return misfit ? refusal(clause, misfit.type) : "";
  });
  if (result instanceof CelError) return { offset: misfit?.offset ?? offset, message: result.message };
  if (used === args.length) return undefined;
  return { offset, message: `too many arguments supplied to string.format (expected ${used}, got ${args.length})` };
};

export const stringFormatLibrary: Library = {
  functions: [
    {
      name: "format",
      overloads: [method([STRING, LIST], STRING, format)],
      checkLiterals,
      cost: ([template]) => scanCost(template),
      estimate: ([template]) => ({ cost: scanEstimate(template) }),
    },
  ],
};
