import { isFailure, parseRequestUri } from "../../formats/index.js";
import { dns1123SubdomainErrors } from "../../formats/names.js";
import { decodeMetadata, type Metadata } from "../go/metadata-decode.js";
import { checkMetadata } from "../passes/metadata.js";
import { dropRepeatedOwners } from "../passes/owner-references.js";
import type { Review } from "../passes/review.js";
import type { Crd } from "./decoded.js";
import type { CrdSite } from "./site.js";

const APPROVAL = "api-approved.kubernetes.io";
const PROTECTED_GROUP = /(?:^|\.)(?:k8s|kubernetes)\.io$/;

export function checkCrdMetadata({ metadata: written = {}, spec = {} }: Crd, review: Review): void {
  // The server overwrites these two on a new cluster-scoped object.
  const { namespace, generation, ...metadata } = decodeMetadata(written).metadata as Metadata;
  if (metadata.generateName) metadata.name ??= `${metadata.generateName}xxxxx`;
  dropRepeatedOwners(review, metadata);
  const requiredName = `${spec.names?.plural ?? ""}.${spec.group ?? ""}`;
  checkMetadata(review, metadata, (name, isPrefix) => [
    ...dns1123SubdomainErrors(name, isPrefix),
    ...(name === requiredName ? [] : ['must be spec.names.plural+"."+spec.group']),
  ]);
}

/** Groups that belong to the Kubernetes project need a link to their API review. */
export function checkApproval({ metadata, spec }: Crd, crd: CrdSite): void {
  if (!PROTECTED_GROUP.test(spec?.group ?? "")) return;
  const approval = metadata?.annotations?.[APPROVAL];
  const site = crd.child("metadata").child("annotations").key(APPROVAL);
  const demand = `protected groups must have approval annotation "${APPROVAL}"`;
  const reference = "see https://github.com/kubernetes/enhancements/pull/1111";
  if (!approval) site.required(`${demand}, ${reference}`);
  else if (!approval.startsWith("unapproved") && !isLink(approval, site)) {
    site.invalid(approval, `${demand} with either a URL or a reason starting with "unapproved", ${reference}`);
  }
}

function isLink(text: string, { has }: CrdSite): boolean {
  const url = parseRequestUri(text, has);
  return !isFailure(url) && url.scheme !== "" && Boolean(url.host);
}
