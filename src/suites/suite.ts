import type { Json, JsonObject } from "../core/index.js";

/** One JSON Patch operation. */
export interface CrdPatch {
  op: "add" | "remove" | "replace" | "move" | "copy" | "test";
  path: string;
  from?: string;
  value?: Json;
}

interface CaseBase {
  name: string;
  line: number;
  initial: JsonObject;
  /** What storage must hold at the end, unless an error is expected. */
  expected: JsonObject;
  expectedError?: string;
}

export interface CreateCase extends CaseBase {
  operation: "create";
}

export interface UpdateCase extends CaseBase {
  operation: "update";
  updated: JsonObject;
  expectedStatusError?: string;
  initialCrdPatches: CrdPatch[];
}

export type TestCase = CreateCase | UpdateCase;

/** A gate that a suite needs on, or off. */
export interface GateDemand {
  name: string;
  enabled: boolean;
  line: number;
}

export interface Suite {
  file: string;
  /** The line of `crdName`. */
  line: number;
  name?: string;
  crdName: string;
  version?: string;
  gates: GateDemand[];
  cases: TestCase[];
}

export interface SuiteWarning {
  file: string;
  line?: number;
  message: string;
}

export type Warn = (warning: SuiteWarning) => void;

export function formatWarning({ file, line, message }: SuiteWarning): string {
  return `${line === undefined ? file : `${file}:${line}`}: warning: ${message}`;
}

export function formatDemands(demands: readonly GateDemand[]): string {
  return demands.map(({ name, enabled }) => (enabled ? name : `-${name}`)).join(", ");
}
