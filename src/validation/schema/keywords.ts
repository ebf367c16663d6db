import { type CrdSchema, getOwn, InputError, type Json, jsonEqual, messageOf } from "../../core/index.js";
import { compileRegex, type FormatCheck, type Regex, stringFormat } from "../../formats/index.js";
import { isInt64 } from "../go/go-value.js";
import { toWireValue } from "../go/wire-value.js";
import type { Behaviours } from "../versions.js";
import { type NumberRange, numberRange } from "./number-range.js";

const toNumber = (limit: number | bigint | null | undefined) => (limit == null ? undefined : Number(limit));

/** One schema's OpenAPI keywords, as the server keeps them. */
export class Keywords {
  readonly types: readonly string[];
  /** A format that the server does not know is stripped, and has no effect at all. */
  readonly format: { name: string; test: (text: string) => boolean } | undefined;
  readonly range: NumberRange | undefined;
  readonly enum: readonly Json[] | undefined;
  /** The server keeps numeric bounds as float64. */
  readonly minimum: number | undefined;
  readonly maximum: number | undefined;
  readonly exclusiveMinimum: boolean;
  readonly exclusiveMaximum: boolean;
  readonly multipleOf: number | undefined;
  readonly minLength: number | undefined;
  readonly maxLength: number | undefined;
  readonly pattern: string | undefined;
  readonly minItems: number | undefined;
  readonly maxItems: number | undefined;
  readonly minProperties: number | undefined;
  readonly maxProperties: number | undefined;
  readonly required: readonly string[];
  readonly forbidsOtherProperties: boolean;
  private regex: Regex | undefined = undefined;

  constructor(
    schema: CrdSchema,
    private readonly has: Behaviours,
    /** The server checks a CRD's own defaults against a rawer schema than it does objects. */
    forDefaults: boolean,
  ) {
    this.types =
      schema["x-kubernetes-int-or-string"] && !forDefaults ? ["integer", "string"] : schema.type ? [schema.type] : [];
    const type = this.types.length === 1 ? this.types[0] : undefined;
    const test = schema.format ? formatTest(schema.format, type, has, forDefaults) : undefined;
    this.format = schema.format && test ? { name: schema.format, test } : undefined;
    this.range = has.numberRanges && type ? numberRange(type, this.format?.name) : undefined;
    this.enum = schema.enum?.length ? schema.enum.map(toWireValue) : undefined;
    this.minimum = toNumber(schema.minimum);
    this.maximum = toNumber(schema.maximum);
    this.exclusiveMinimum = schema.exclusiveMinimum === true;
    this.exclusiveMaximum = schema.exclusiveMaximum === true;
    this.multipleOf = toNumber(schema.multipleOf);
    this.minLength = toNumber(schema.minLength);
    this.maxLength = toNumber(schema.maxLength);
    this.pattern = schema.pattern || undefined;
    this.minItems = toNumber(schema.minItems);
    this.maxItems = toNumber(schema.maxItems);
    this.minProperties = toNumber(schema.minProperties);
    this.maxProperties = toNumber(schema.maxProperties);
    this.required = schema.required ?? [];
    this.forbidsOtherProperties = schema.additionalProperties === false;
  }

  compilePattern(): Regex | undefined {
    if (this.regex || this.pattern === undefined) return this.regex;
    try {
      this.regex = compileRegex(this.pattern, this.has);
    } catch (error) {
      throw new InputError(`the pattern ${JSON.stringify(this.pattern)} does not compile: ${messageOf(error)}`);
    }
    return this.regex;
  }
}

const NUMBER_FORMATS: Record<string, string[]> = { integer: ["int32", "int64"], number: ["float", "double"] };
const ANY_TEXT: FormatCheck = () => true;

function formatTest(name: string, type: string | undefined, has: Behaviours, forDefaults: boolean) {
  if (forDefaults) return stringFormat(name, { ...has, k8sNameFormats: has.k8sNameFormatsInDefaults }) ?? ANY_TEXT;
  if (!has.formatsByType || !type || type === "string") return stringFormat(name, has);
  return getOwn(NUMBER_FORMATS, type)?.includes(name) ? ANY_TEXT : undefined;
}

/** Whether the server warns that it will ignore a schema's format. */
export function hasUnknownFormat({ type, format }: Pick<CrdSchema, "type" | "format">, has: Behaviours): boolean {
  if (!format || (type !== "string" && !has.formatsByType)) return false;
  return formatTest(format, type, has, false) === undefined;
}

export function isInEnum(value: Json, members: readonly Json[]): boolean {
  if (value === null) return false;
  return members.includes(value) || members.some((member) => equalsOnceConverted(value, member));
}

/** The server converts the value to the member's Go type first: 1.5 matches 1, and 65 matches "A". */
function equalsOnceConverted(value: Json, member: Json): boolean {
  if (typeof value !== "number" && typeof value !== "bigint") return jsonEqual(value, member);
  if (isInt64(member)) return typeof value === "number" && Math.trunc(value) === member;
  if (typeof member === "number") return Number(value) === member;
  if (typeof member !== "string" || !isInt64(value)) return false;
  const isCodePoint = value >= 0 && value <= 0x10ffff;
  return member === (isCodePoint ? String.fromCodePoint(Number(value)).toWellFormed() : "\ufffd");
}
