import { Option } from "commander";
import { DEFAULT_KUBE_VERSION, KUBE_VERSIONS } from "../validation/index.js";

export const EXIT = { ok: 0, finding: 1, badInput: 2 } as const;

export function kubeVersionOption(): Option {
  return new Option("--kube-version <version>", "the Kubernetes version to answer as")
    .choices(KUBE_VERSIONS)
    .default(DEFAULT_KUBE_VERSION);
}

export function outputOption(formats: readonly string[]): Option {
  return new Option("-o, --output <format>", "the report's format").choices(formats).default("text");
}

/** An option that may be given several times. Its value is the list of all of them, or undefined. */
export function repeatableOption(flags: string, description: string): Option {
  return new Option(flags, `${description} (repeatable)`).argParser((value, earlier: string[] = []) => [
    ...earlier,
    value,
  ]);
}
