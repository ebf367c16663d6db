import type { FieldError } from "../../core/index.js";
import { type KubeVersionText, serverVersion } from "../versions.js";
import { inspectCrd } from "./inspect.js";

export interface CheckCrdOptions {
  /** The server to answer as. Default: `"1.34"`. */
  kubeVersion?: KubeVersionText;
}

export interface CheckCrdResult {
  ok: boolean;
  /** `field` is the server's name for the place, and `path` leads to it in the manifest as written. */
  errors: FieldError[];
  warnings: string[];
}

/** Would the server install this CRD? Any value may be given: what is no CRD at all gets an error too. */
export function checkCrd(crd: unknown, options: CheckCrdOptions = {}): CheckCrdResult {
  const { errors, warnings } = inspectCrd(crd, serverVersion(options.kubeVersion));
  return { ok: errors.length === 0, errors, warnings: warnings.map(({ message }) => message) };
}
