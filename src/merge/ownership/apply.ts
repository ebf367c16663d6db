import { type JsonObject, jsonEqual } from "../../core/index.js";
import { Refusal } from "../../validation/index.js";
import { lastAppliedOf, refreshLastApplied } from "../last-applied.js";
import { changesBetween } from "./changes.js";
import { type Conflict, refuseConflicts } from "./conflicts.js";
import { intersect, type MaybeFields, subtract, withoutBranches } from "./fields.js";
import {
  afterChanges,
  changesByVersion,
  currentManagers,
  describeObject,
  during,
  entryOf,
  NOBODYS,
  type View,
  type Writer,
} from "./ledger.js";
import { idOf, type Managers } from "./managers.js";
import { assertFits } from "./misfits.js";
import { overlay } from "./overlay.js";
import { fieldsOf } from "./parts.js";
import { release } from "./release.js";

/** The server helps this manager, and no other, to move from client-side apply. */
export const KUBECTL = "kubectl";

export interface Applied {
  /** It shares parts with the live object and with the applied one. */
  object: JsonObject;
  managers: Managers;
}

/** Server-side apply. Neither object has `managedFields`. */
export function applyTo(
  writer: Writer,
  live: JsonObject,
  config: JsonObject,
  recorded: Managers,
  force: boolean,
): Applied {
  const { shape, has } = writer;
  const unfit = (which: string, object: JsonObject) => () =>
    `failed to create typed ${which} object (${describeObject(object)})`;
  during(unfit("patch", config), () => assertFits(config, shape, { duplicates: false, has }));
  during(unfit("live", live), () => assertFits(live, shape, { duplicates: true, has }));

  const before = { object: live, shape };
  const managers = currentManagers(writer, before, recorded);
  const entry = entryOf(writer, "Apply", withoutBranches(fieldsOf(config, shape), writer.unowned));
  const previous = managers.get(idOf(entry));
  managers.set(idOf(entry), entry);
  const merged = { object: overlay(live, config, shape) as JsonObject, shape };
  const after = previous
    ? during("failed to prune fields", () => release(writer, merged, previous, entry, managers))
    : merged;

  const changesIn = changesByVersion(writer, before, after);
  const conflicts: Conflict[] = [];
  for (const [id, owner] of managers) {
    if (owner === entry) continue;
    const changes = changesIn(owner.apiVersion);
    const fields = intersect(owner.fields, changes.written);
    if (fields) conflicts.push({ owner, fields });
    managers.set(id, afterChanges(owner, changes));
  }
  if (!force && conflicts.length > 0) refuseUnlessUpgrade(writer, conflicts, before, { object: config, shape });

  const time = jsonEqual(live, after.object) ? previous?.time : (entry.time ?? previous?.time);
  managers.set(idOf(entry), { ...entry, time, fields: subtract(entry.fields, NOBODYS) });
  return { object: writer.manager === KUBECTL ? refreshLastApplied(after.object, config) : after.object, managers };
}

function refuseUnlessUpgrade(writer: Writer, conflicts: Conflict[], live: View, config: View): void {
  const excused = writer.manager === KUBECTL ? stillAsLastApplied(writer, live) : undefined;
  const remaining = conflicts.flatMap(({ owner, fields }) => {
    const rest = subtract(fields, excused);
    return rest ? [{ owner, fields: rest }] : [];
  });
  if (remaining.length > 0) throw refuseConflicts(remaining, config);
}

/** The fields that client-side apply set, and that nobody has changed since. */
function stillAsLastApplied({ apiVersion, has }: Writer, { object, shape }: View): MaybeFields {
  try {
    const lastApplied = lastAppliedOf(object);
    if (lastApplied?.apiVersion !== apiVersion) return undefined;
    for (const each of [object, lastApplied]) assertFits(each, shape, { duplicates: false, has });
    const { written, removed } = changesBetween(lastApplied, object, shape);
    return subtract(subtract(fieldsOf(lastApplied, shape), written), removed);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
