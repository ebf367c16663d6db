import { isFailure, parseRequestUri, stringFormat } from "../../formats/index.js";
import {
  dns1035LabelErrors,
  dns1123LabelErrors,
  dns1123SubdomainErrors,
  labelValueErrors,
  qualifiedNameErrors,
} from "../../formats/names.js";
import { actualSize, REGEX_LENGTH_FACTOR, STRING_TRAVERSAL_FACTOR, scale, scanEstimate } from "../cost.js";
import { type FunctionDeclaration, func, type Library, method } from "../declarations.js";
import type { Features } from "../features.js";
import { listOf, optionalOf, STRING, Type } from "../types.js";
import { type CelError, List, NO_SUCH_OVERLOAD, OpaqueValue, Optional, type Value } from "../values.js";

const FORMAT_TYPE = new Type("object", "kubernetes.NamedFormat");
/** The static estimate prices every format as a pattern of this length. */
const ESTIMATED_PATTERN_LENGTH = 128;

class NamedFormat extends OpaqueValue {
  readonly type = FORMAT_TYPE;

  constructor(
    readonly name: string,
    /** The server charges for a check as for matching a pattern of this length. */
    readonly patternLength: number,
    readonly errorsOf: (text: string) => string[],
  ) {
    super();
  }

  equals(other: Value): boolean | CelError {
    return other instanceof NamedFormat ? this.name === other.name : NO_SUCH_OVERLOAD;
  }
}

function openApiFormat(name: string, patternLength: number, message: string): NamedFormat {
  const isValid = stringFormat(name);
  return new NamedFormat(name, patternLength, (text) => (isValid?.(text) ? [] : [message]));
}

function namedFormats(options: Features): NamedFormat[] {
  return [
    new NamedFormat("dns1123Label", 30, dns1123LabelErrors),
    new NamedFormat("dns1123Subdomain", 60, dns1123SubdomainErrors),
    new NamedFormat("dns1035Label", 30, dns1035LabelErrors),
    new NamedFormat("dns1123LabelPrefix", 30, (text) => dns1123LabelErrors(text, true)),
    new NamedFormat("dns1123SubdomainPrefix", 60, (text) => dns1123SubdomainErrors(text, true)),
    new NamedFormat("dns1035LabelPrefix", 30, (text) => dns1035LabelErrors(text, true)),
    new NamedFormat("qualifiedName", 60, (text) => qualifiedNameErrors(text, options)),
    new NamedFormat("labelValue", 40, (text) => labelValueErrors(text, options)),
    new NamedFormat("uri", 1103, (text) => {
      const url = parseRequestUri(text, options);
      return isFailure(url) ? [url.error] : [];
    }),
    openApiFormat("uuid", 70, "does not match the UUID format"),
    openApiFormat("byte", 84, "invalid base64"),
    openApiFormat("date", 71, "invalid date"),
    openApiFormat("datetime", 71, "invalid datetime"),
  ];
}

const validate: FunctionDeclaration = {
  name: "validate",
  overloads: [
    method([FORMAT_TYPE, STRING], optionalOf(listOf(STRING)), (format: NamedFormat, text: string) => {
      const errors = format.errorsOf(text);
      return errors.length > 0 ? new Optional(new List(errors)) : Optional.NONE;
    }),
  ],
  cost([format, text]) {
    if (!(format instanceof NamedFormat)) return undefined;
    const textCost = Math.ceil((1 + actualSize(text)) * STRING_TRAVERSAL_FACTOR);
    return textCost * Math.ceil(format.patternLength * REGEX_LENGTH_FACTOR);
  },
  estimate: ([, text]) => ({ cost: scale(scanEstimate(text), ESTIMATED_PATTERN_LENGTH * REGEX_LENGTH_FACTOR) }),
};

export function formatLibrary(options: Features): Library {
  const formats = namedFormats(options);
  const named = (name: string) => new Optional(formats.find((format) => format.name === name));
  return {
    functions: [
      validate,
      { name: "format.named", overloads: [func([STRING], optionalOf(FORMAT_TYPE), named)] },
      ...formats.map((format) => ({ name: `format.${format.name}`, overloads: [func([], FORMAT_TYPE, () => format)] })),
    ],
  };
}
