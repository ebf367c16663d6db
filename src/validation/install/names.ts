import { type CrdNames, defaultNames } from "../../core/index.js";
import { dns1035LabelErrors, dns1123SubdomainErrors } from "../../formats/names.js";
import { kindFault } from "../passes/embedded.js";
import type { CrdSite } from "./site.js";

export function checkGroup(group: string | undefined, site: CrdSite): void {
  const problems = dns1123SubdomainErrors(group ?? "");
  if (!group) site.required();
  else if (problems.length > 0) site.invalid(group, problems.join(","));
  else if (!group.includes(".")) site.invalid(group, "should be a domain with at least one dot");
}

export function checkLabel(name: string, site: CrdSite): void {
  const problems = dns1035LabelErrors(name);
  if (problems.length > 0) site.invalid(name, problems.join(","));
}

export function checkNames(written: Partial<CrdNames>, site: CrdSite): void {
  const { kind } = written;
  const names = { ...(kind ? defaultNames(kind) : {}), ...written };
  // A name that the server derives has no place in the manifest but the kind's.
  const at = (name: keyof CrdNames) =>
    site.child(name, kind && !written[name] && name !== "plural" ? ["kind"] : [name]);

  for (const name of ["plural", "singular", "kind", "listKind"] as const) {
    if (!names[name]) at(name).required();
  }
  checkNameSyntax(names, at);
}

export function checkNameSyntax(names: Partial<CrdNames>, at: (name: keyof CrdNames) => CrdSite): void {
  const { plural, kind } = names;
  if (plural) checkLabel(plural, at("plural"));
  if (names.singular) checkLabel(names.singular, at("singular"));
  if (kind) checkKind(kind, at("kind"));
  if (names.listKind) checkKind(names.listKind, at("listKind"));
  for (const [index, name] of (names.shortNames ?? []).entries()) checkLabel(name, at("shortNames").index(index));
  if (kind && kind === names.listKind) at("listKind").invalid(kind, "kind and listKind may not be the same");
  for (const [index, name] of (names.categories ?? []).entries()) checkLabel(name, at("categories").index(index));
}

function checkKind(kind: string, site: CrdSite): void {
  const fault = kindFault(kind);
  if (fault) site.invalid(kind, fault);
}
