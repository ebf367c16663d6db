import type { JsonObject } from "../../core/index.js";
import { intersect, type MaybeFields, subtract, union } from "./fields.js";
import { during, type View, viewIn, type Writer } from "./ledger.js";
import type { Manager, Managers } from "./managers.js";
import { fieldsOf, without, withParents } from "./parts.js";

const allFieldsOf = ({ object, shape }: View) => withParents(fieldsOf(object, shape), shape);

/**
 * Removes what a manager applied last time and nobody owns any longer. A field that it never owned stays, unless
 * what holds it goes. `managers` already has the manager's new entry.
 */
export function release(writer: Writer, merged: View, previous: Manager, current: Manager, managers: Managers): View {
  const claims = new Map<string, MaybeFields>([[previous.apiVersion, undefined]]);
  for (const { apiVersion } of managers.values()) claims.set(apiVersion, undefined);
  if (claims.size === 1 && !subtract(previous.fields, current.fields)) return merged;
  for (const { apiVersion, fields } of managers.values()) claims.set(apiVersion, union(claims.get(apiVersion), fields));

  const drop = ({ object, shape }: View, fields: MaybeFields) => ({
    object: without(object, fields, shape, writer.has.applyKeepsEmptied) as JsonObject,
    shape,
  });
  const convert = (context: string, view: View, apiVersion: string) =>
    during(context, () => viewIn(writer, view, apiVersion)) as View;
  const whole = convert("failed to convert merged object to last applied version", merged, previous.apiVersion);
  const everything = allFieldsOf(whole);
  const released = withParents(previous.fields, whole.shape);

  // Claims are made in the terms of their own versions, so each is honoured on the object in that version.
  let kept = drop(whole, released);
  for (const [apiVersion, claimed] of claims) {
    if (!claimed) continue;
    const context = (which: string) =>
      `failed add back owned items: failed to convert ${which} object at version ${apiVersion}`;
    const view = convert(context("merged"), whole, apiVersion);
    const safe = union(allFieldsOf(convert(context("pruned"), kept, apiVersion)), withParents(claimed, view.shape));
    kept = drop(view, subtract(view === whole ? everything : allFieldsOf(view), safe));
  }
  const context = "failed add back dangling items: failed to convert pruned object to last applied version";
  const unclaimed = subtract(everything, allFieldsOf(convert(context, kept, previous.apiVersion)));
  return viewIn(writer, drop(whole, intersect(unclaimed, released)), writer.apiVersion) as View;
}
