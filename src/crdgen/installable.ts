import type { CrdManifest } from "../core/manifest.js";
import type { FieldError } from "../core/result.js";
import { checkCrd } from "../validation/crd-check/index.js";
import type { KubeVersion } from "../validation/versions.js";

/** A definition gives a manifest that the server would not install. */
export class CrdRefusedError extends Error {
  override readonly name = "CrdRefusedError";

  constructor(
    readonly manifest: CrdManifest,
    readonly errors: FieldError[],
  ) {
    const causes = errors.map(({ field, message }) => `\n  ${field}: ${message.replaceAll("\n", "\n    ")}`);
    super(`the server would refuse ${manifest.metadata.name}:${causes.join("")}${hintFor(errors)}`);
  }
}

function hintFor(errors: readonly FieldError[]): string {
  const field = errors.map(({ message }) => /undefined field '(\w+)'/.exec(message)?.[1]).find(Boolean);
  if (!field) return "";
  return `\n  hint: if \`${field}\` is gated, give the rule the same gate. If Pick or Omit removed it, pass them \`rules\`.`;
}

/** Returns the server's warnings, and throws at the first manifest that it would refuse. */
export function requireInstallable(
  manifests: readonly CrdManifest[],
  options: { kubeVersion?: KubeVersion },
): string[] {
  return manifests.flatMap((manifest) => {
    const { ok, errors, warnings } = checkCrd(manifest, { kubeVersion: options.kubeVersion });
    if (!ok) throw new CrdRefusedError(manifest, errors);
    return warnings;
  });
}
