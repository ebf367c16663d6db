import { toByteString } from "../../formats/index.js";
import { type Library, method } from "../declarations.js";
import type { Features } from "../features.js";
import { argument, type Call, childrenOf, type Expr } from "../syntax/ast.js";
import type { Issue } from "../syntax/issues.js";
import { LIST, STRING, type Type } from "../types.js";
import { CelError, type List, type Outcome, typeOf } from "../values.js";
import { SCANNING } from "./common.js";
import { type Clause, type Clauses, createClauses } from "./string-format-clauses.js";

const DIRECTIVE = /(%(?:%|(?:\.\d*)?.?))/su;
const DEFAULT_PRECISION = 6;
const CUT_SHORT = new CelError("unexpected end of string");

/** A place for an argument. An error stands for one that makes no sense. */
type Slot = { readonly clause: Clause; readonly precision: number } | CelError;

function parseTemplate(template: string, clauses: Clauses): (string | Slot)[] {
  return template.split(DIRECTIVE).map((piece, index) => {
    if (index % 2 === 0) return piece;
    return piece === "%%" ? "%" : parseSlot(piece, clauses);
  });
}

function parseSlot(directive: string, clauses: Clauses): Slot {
  const [, digits, letter] = /^%(?:\.(\d*))?(.)?/su.exec(directive) ?? [];
  const fault = (reason: string) => new CelError(`could not parse formatting clause: ${reason}`);
  const precisionFault = (reason: string) => fault(`error while parsing precision: ${reason}`);
  if (directive === "%") return CUT_SHORT;
  if (letter === undefined) return precisionFault("could not find end of precision specifier");
  if (digits === "") {
    return precisionFault('error while converting precision to integer: strconv.Atoi: parsing "": invalid syntax');
  }
  const clause = clauses[letter];
  if (!clause) return fault(`unrecognized formatting clause "${toByteString(letter)[0]}"`);
  return { clause, precision: Number(digits ?? DEFAULT_PRECISION) };
}

function refusal(clause: Clause, type: Type): string {
  return `error during formatting: ${clause.complaint}, was given ${type.name}`;
}

function format(template: string, args: List, clauses: Clauses): Outcome {
  let text = "";
  let index = 0;
  for (const part of parseTemplate(template, clauses)) {
    if (typeof part === "string") {
      text += part;
      continue;
    }
    if (index >= args.size) return new CelError(`index ${index} out of range`);
    if (part instanceof CelError) return part;
    const value = args.get(index++);
    const written = part.clause.write(value, part.precision);
    if (written === undefined) return new CelError(refusal(part.clause, typeOf(value)));
    if (written instanceof CelError) return new CelError(`error during formatting: ${written.message}`);
    text += written;
  }
  return text;
}

type Argument = Expr<{ type: Type }>;

/** The node, or the first part of a literal list or map, that the clause cannot write. */
function findMisfit(clause: Clause, node: Argument): Argument | undefined {
  if (node.type.kind !== "dyn" && !clause.kinds.includes(node.type.kind)) return node;
  const parts = node.kind === "list" || node.kind === "map" ? childrenOf(node) : [];
  return parts.map((part) => findMisfit(clause, part)).find(Boolean);
}

function checkLiterals({ args: [template, list], offset }: Call<{ type: Type }>, clauses: Clauses): Issue | undefined {
  if (template?.kind !== "literal" || typeof template.value !== "string" || list?.kind !== "list") return undefined;
  const args = childrenOf(list);
  const slots = parseTemplate(template.value, clauses).filter((part) => typeof part !== "string");
  for (const [index, slot] of slots.entries()) {
    if (index >= args.length && slot !== CUT_SHORT) return { offset, message: `index ${index} out of range` };
    if (slot instanceof CelError) return { offset, message: slot.message };
    const misfit = findMisfit(slot.clause, argument(args, index));
    if (misfit) return { offset: misfit.offset, message: refusal(slot.clause, misfit.type) };
  }
  const surplus = `too many arguments supplied to string.format (expected ${slots.length}, got ${args.length})`;
  return args.length > slots.length ? { offset, message: surplus } : undefined;
}

export function stringFormatLibrary({ celTightExponents }: Features): Library {
  const clauses = createClauses(celTightExponents ? "×" : "\u202f×\u202f");
  return {
    functions: [
      {
        name: "format",
        overloads: [method([STRING, LIST], STRING, (template: string, args: List) => format(template, args, clauses))],
        checkLiterals: (call) => checkLiterals(call, clauses),
        ...SCANNING,
      },
    ],
  };
}
