/** What differs between servers. Each is a row of the version table, which says what it means. */
export type Features = Readonly<
  Record<
    | "celTwoVarComprehensions"
    | "celSemver"
    | "celListsExtension"
    | "celOptionalLists"
    | "celOptionalSizes"
    | "celTightExponents"
    | "celEmptyLastIndex"
    | "cidrContainsAnySubnet"
    | "labelKeyErrors"
    | "urlBracketOpensHost"
    | "strictUrlColons"
    | "strictUrlHosts"
    | "looseUnicodeClasses",
    boolean
  >
>;
