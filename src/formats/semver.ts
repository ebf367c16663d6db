import { type Failure, isFailure } from "./failure.js";
import { quote, utf8Length } from "./go-text.js";

export interface Semver {
  readonly text: string;
  /** Major, minor and patch. */
  readonly core: readonly bigint[];
  readonly prerelease: readonly (bigint | string)[];
}

const DIGITS = /^\d*$/;
const IDENTIFIER = /^[0-9A-Za-z-]*$/;
const THREE_PARTS = /^([^.]*)\.([^.]*)\.([^+-]*)(?:-([^+]*))?(?:\+(.*))?$/s;

function parseNumber(text: string, name: string): bigint | Failure {
  if (!DIGITS.test(text)) return { error: `Invalid character(s) found in ${name.toLowerCase()} ${quote(text)}` };
  if (/^0./.test(text)) return { error: `${name} must not contain leading zeroes ${quote(text)}` };
  if (text === "") return { error: 'strconv.ParseUint: parsing "": invalid syntax' };
  const value = BigInt(text);
  return value >> 64n ? { error: `strconv.ParseUint: parsing ${quote(text)}: value out of range` } : value;
}

function parseIdentifier(text: string, name: string): string | Failure {
  if (text === "") return { error: `${name} is empty` };
  return IDENTIFIER.test(text) ? text : { error: `Invalid character(s) found in ${name.toLowerCase()} ${quote(text)}` };
}

function parsePrerelease(text: string): bigint | string | Failure {
  return /^\d+$/.test(text) ? parseNumber(text, "Numeric PreRelease version") : parseIdentifier(text, "Prerelease");
}

export function parseSemver(text: string): Semver | Failure {
  if (text === "") return { error: "Version string empty" };
  const match = THREE_PARTS.exec(text);
  if (!match) return { error: "No Major.Minor.Patch elements found" };
  const core = ["Major", "Minor", "Patch"].map((name, index) => parseNumber(match[index + 1] ?? "", `${name} number`));
  const prerelease = match[4]?.split(".").map(parsePrerelease) ?? [];
  const build = match[5]?.split(".").map((part) => parseIdentifier(part, "Build meta data")) ?? [];
  return [...core, ...prerelease, ...build].find(isFailure) ?? ({ text, core, prerelease } as Semver);
}

/** Also takes a leading `v`, leading zeros, and a missing minor or patch number. */
export function parseLenientSemver(text: string): Semver | Failure {
  const pieces = text.replace(/^v/, "").split(".");
  if (pieces.length < 3 && /[+-]/.test(pieces.at(-1) ?? "")) {
    return { error: "short version cannot contain PreRelease/Build meta data" };
  }
  const [major = "", minor = "0", ...rest] = pieces;
  const parts = [major, minor, rest.length > 0 ? rest.join(".") : "0"];
  const trimmed = parts.map((part) => (utf8Length(part) > 1 ? part.replace(/^0*/, "").replace(/^(?!\d)/, "0") : part));
  return parseSemver(trimmed.join("."));
}

function compareIdentifiers(a: readonly (bigint | string)[], b: readonly (bigint | string)[]): number {
  for (const [index, left] of a.entries()) {
    const right = b[index];
    if (right === undefined) break;
    if (typeof left !== typeof right) return typeof left === "bigint" ? -1 : 1;
    if (left !== right) return left < right ? -1 : 1;
  }
  return Math.sign(a.length - b.length);
}

/** Precedence: -1, 0 or 1. */
export function compareSemver(a: Semver, b: Semver): number {
  const isRelease = (version: Semver) => Number(version.prerelease.length === 0);
  return (
    compareIdentifiers(a.core, b.core) || isRelease(a) - isRelease(b) || compareIdentifiers(a.prerelease, b.prerelease)
  );
}
