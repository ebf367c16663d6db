import { resolve, sep } from "node:path";
import type { Catalogue, KindSchema } from "../../catalogue/index.js";
import { type Json, type JsonObject, stringifyJson } from "../../core/index.js";
import type { Input } from "../../files/index.js";
import type { ObjectResult } from "../results/index.js";
import { Entry, entriesOf } from "../results/index.js";

/** Text takes a fraction of an object's memory. Only an object with a `bigint` is kept as it is. */
type Stored = string | JsonObject;

interface Candidate {
  file: string;
  stored: Stored;
}

/** The old object, if there is one; or why an object that may be an update is checked as a create. */
export interface Pairing {
  old?: JsonObject;
  doubt?: string;
}

function store(value: Json): Stored {
  try {
    return JSON.stringify(value);
  } catch {
    return value as JsonObject;
  }
}

function sharedEnding(a: string, b: string): number {
  const [first, second] = [a, b].map((path) => resolve(path).split(sep).reverse()) as [string[], string[]];
  const difference = first.findIndex((segment, index) => segment !== second[index]);
  return difference < 0 ? first.length : difference;
}

/** Overlays repeat an object for each cluster. Its old self is in the file whose path ends most like its own. */
function closest(candidates: Candidate[], file: string): Candidate[] {
  if (candidates.length === 1) return candidates;
  const scores = candidates.map((candidate) => sharedEnding(candidate.file, file));
  const best = Math.max(...scores);
  return candidates.filter((_, index) => scores[index] === best);
}

/** What storage holds before the change, by group, kind, namespace and name. */
export class OldObjects {
  private readonly candidates = new Map<string, Candidate[]>();
  private readonly brokenFiles = new Map<string, string>();

  constructor(
    private readonly catalogue: Catalogue,
    private readonly defaultNamespace: string,
  ) {}

  /** Gives a result for each document that cannot be read. */
  async add(input: Input): Promise<ObjectResult[]> {
    const broken: ObjectResult[] = [];
    for (const entry of entriesOf(input)) {
      if (!(entry instanceof Entry)) {
        broken.push(entry);
        this.brokenFiles.set(resolve(input.path), `line ${entry.line}: ${entry.errors[0]?.message}`);
        continue;
      }
      const schema = entry.name === "" ? undefined : await this.catalogue.find(entry);
      if (!schema || "reason" in schema) continue;
      const key = this.keyOf(entry, schema);
      const others = this.candidates.get(key)?.filter(({ file }) => file !== input.path) ?? [];
      this.candidates.set(key, others.concat({ file: input.path, stored: store(entry.value) }));
    }
    return broken;
  }

  pair(entry: Entry, schema: KindSchema): Pairing {
    const candidates = this.candidates.get(this.keyOf(entry, schema));
    if (!candidates) {
      const fault = this.brokenFiles.size > 0 && this.brokenFiles.get(resolve(entry.input.path));
      return fault ? { doubt: `the old version of this file cannot be read (${fault})` } : {};
    }
    const [{ stored }, ...tied] = closest(candidates, entry.input.path) as [Candidate, ...Candidate[]];
    if (tied.some((other) => stringifyJson(other.stored) !== stringifyJson(stored))) {
      return { doubt: `different old objects have this name (${candidates.map(({ file }) => file).join(", ")})` };
    }
    const old = typeof stored === "string" ? (JSON.parse(stored) as JsonObject) : stored;
    if (old.apiVersion === entry.apiVersion) return { old };
    if (schema.manifest.spec.conversion?.strategy === "Webhook") {
      return { doubt: `the old object is ${old.apiVersion}, which only the CRD's webhook can convert` };
    }
    const isKnown = schema.manifest.spec.versions.some(({ name }) => old.apiVersion === `${entry.group}/${name}`);
    return { old: isKnown ? old : { ...old, apiVersion: entry.apiVersion } };
  }

  private keyOf({ group, kind, namespace, name }: Entry, { manifest }: KindSchema): string {
    return JSON.stringify([
      group,
      kind,
      manifest.spec.scope === "Cluster" ? "" : namespace || this.defaultNamespace,
      name,
    ]);
  }
}
