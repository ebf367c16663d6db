import type { RegexOptions, UrlOptions } from "../formats/index.js";
import type { LabelOptions } from "../formats/names.js";

/** What differs between servers. Each is a row of the version table, which says what it means. */
export interface Features extends UrlOptions, LabelOptions, RegexOptions {
  readonly celTwoVarComprehensions: boolean;
  readonly celSemver: boolean;
  readonly celListsExtension: boolean;
  readonly celOptionalLists: boolean;
  readonly celOptionalSizes: boolean;
  readonly celTightExponents: boolean;
  readonly celEmptyLastIndex: boolean;
  readonly cidrContainsAnySubnet: boolean;
}
