import { stringifyJson, withGoEscapes } from "../core/index.js";

/** An array is a JSON Patch, whose `test` holds only if its value is spelt as the server spells it. */
export function bodyText(body: unknown): string {
  const text = stringifyJson(body);
  return Array.isArray(body) ? withGoEscapes(text) : text;
}

/** A `Warning` header is `299 - "text"`, in UTF-8 that Node has read as Latin-1. */
export function warningIn(header: string): string {
  const decoded = Buffer.from(header, "latin1").toString();
  return decoded.replace(/^\d+ \S+ "(.*)"$/s, "$1").replace(/\\(.)/gs, "$1");
}

export const PATCH_HEADERS = {
  mergePatch: { "content-type": "application/merge-patch+json" },
  jsonPatch: { "content-type": "application/json-patch+json" },
  serverSideApply: { "content-type": "application/apply-patch+yaml" },
};
