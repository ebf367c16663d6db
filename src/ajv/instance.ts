import { Ajv, type FuncKeywordDefinition, type Options } from "ajv";
import { fullFormats } from "ajv-formats/dist/formats.js";
import { compileRegex, STRING_FORMAT_NAMES, stringFormat } from "../formats/index.js";
import { RE2_PATTERN } from "./pattern.js";

function re2(pattern: string) {
  const regex = compileRegex(pattern);
  // Ajv shares compiled patterns by their `toString()`.
  return { test: (text: string) => regex.test(text), toString: () => pattern };
}
re2.code = "re2";

const re2PatternKeyword: FuncKeywordDefinition = {
  keyword: RE2_PATTERN,
  type: "string",
  schemaType: "string",
  errors: false,
  compile: (pattern: string) => re2(pattern).test,
  error: { message: ({ schema }) => `must match pattern "${schema}"` },
};

/** An Ajv with ajv-formats, Kubernetes' own string formats in place of those of the same name, and RE2 patterns. */
export function createAjv(options: Options = {}): Ajv {
  const kubernetesFormats = Object.fromEntries(
    [...STRING_FORMAT_NAMES].map((name) => [name, stringFormat(name) ?? true]),
  );
  return new Ajv({
    allErrors: true,
    // A CRD may hold unknown formats, `x-kubernetes-*` keywords and limits that JSON Schema's meta-schema refuses.
    strict: false,
    validateSchema: false,
    logger: false,
    // Else a field named `constructor` is found on every object.
    ownProperties: true,
    multipleOfPrecision: 9,
    ...options,
    formats: { ...fullFormats, ...kubernetesFormats, ...options.formats },
    keywords: [re2PatternKeyword, ...(options.keywords ?? [])],
    code: { regExp: re2, ...options.code },
  });
}
