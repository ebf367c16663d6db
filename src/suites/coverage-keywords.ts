export const COVERAGE_KEYWORDS = [
  "rule",
  "required",
  "pattern",
  "enum",
  "minimum",
  "maximum",
  "multipleOf",
  "minLength",
  "maxLength",
  "minItems",
  "maxItems",
  "minProperties",
  "maxProperties",
] as const;

export type CoverageKeyword = (typeof COVERAGE_KEYWORDS)[number];
