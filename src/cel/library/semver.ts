import { compareSemver, isFailure, parseLenientSemver, parseSemver, type Semver } from "../../formats/index.js";
import { type FunctionDeclaration, func, type Library, method } from "../declarations.js";
import { BOOL, INT, STRING, Type } from "../types.js";
import { CelError, NO_SUCH_OVERLOAD, OpaqueValue, type Outcome, toInt, type Value } from "../values.js";
import { orderingMethods, SCANNING } from "./common.js";

const SEMVER_TYPE = new Type("object", "kubernetes.Semver");

class SemverValue extends OpaqueValue {
  readonly type = SEMVER_TYPE;

  constructor(readonly version: Semver) {
    super();
  }

  override describeInGo(): string {
    return `(semver.Version)${this.version.text}`;
  }

  equals(other: Value): boolean | CelError {
    return other instanceof SemverValue ? compareSemver(this.version, other.version) === 0 : NO_SUCH_OVERLOAD;
  }
}

function toSemver(text: string, normalize = false): Outcome {
  const version = normalize ? parseLenientSemver(text) : parseSemver(text);
  return isFailure(version) ? new CelError(version.error) : new SemverValue(version);
}

function parser(name: string, result: Type, run: typeof toSemver): FunctionDeclaration {
  return { name, overloads: [func([STRING], result, run), func([STRING, BOOL], result, run)], ...SCANNING };
}

/** The numbers are unsigned, and the server lets those beyond an int wrap around. */
function coreNumber(name: string, index: number): FunctionDeclaration {
  const read = ({ version }: SemverValue) => toInt(BigInt.asIntN(64, version.core[index] ?? 0n));
  return { name, overloads: [method([SEMVER_TYPE], INT, read)] };
}

export const semverLibrary: Library = {
  functions: [
    parser("semver", SEMVER_TYPE, toSemver),
    parser("isSemver", BOOL, (text, normalize) => toSemver(text, normalize) instanceof SemverValue),
    ...["major", "minor", "patch"].map(coreNumber),
    ...orderingMethods<SemverValue>(SEMVER_TYPE, (a, b) => compareSemver(a.version, b.version)),
  ],
};
