import { type Declaration, EACH, type Trail } from "./expression.js";
import { mostCommon } from "./most-common.js";

/** Fields whose names say nothing without that of their owner. */
const GENERIC = ["spec", "status", "metadata"];
/** Endings that say nothing by themselves. */
const VAGUE = ["Item", "Config", "Ref", "Name"];

/** A name in PascalCase that starts with a letter, whatever the text. */
export function identifier(text: string): string {
  const name = (text.match(/[A-Za-z0-9]+/g) ?? []).map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
  return /^[A-Z]/.test(name) ? name : `Field${name}`;
}

/** `HTTPRoute` gives `httpRoute`. */
export function camelCase(name: string): string {
  return name.replace(/^[A-Z]+(?![a-z])|^[A-Z]/, (initials) => initials.toLowerCase());
}

/** `HTTPRoute` gives `HTTP` and `Route`. */
const humpsOf = (name: string): string[] =>
  identifier(name).match(/[A-Z]+s?(?![a-z])\d*|[A-Z][a-z\d]*|[a-z\d]+/g) ?? [];

function singular(plural: string): string {
  const name = plural
    .replace(/ies$/, "y")
    .replace(/(ss|sh|ch|x|tus|ias)es$/, "$1")
    .replace(/(?<![sui]|ia)s$/, "");
  return name === plural ? `${name} item` : name;
}

/** `["Route", "spec", "rules", EACH]` gives `["Route", "spec", "rule"]`. */
function wordsOf(trail: Trail): string[] {
  const words: string[] = [];
  for (const step of trail) words.push(step === EACH ? singular(words.pop() ?? "") : step);
  return words;
}

/** What most of the names end in or, for a group of fields, have: `Interval` of `scrapeInterval` and `refreshInterval`. */
function commonPart(names: string[], partsOf: (humps: string[]) => string[]): string | undefined {
  const parts = names.flatMap((name) => [...new Set(partsOf(humpsOf(name)))]);
  const part = mostCommon(parts);
  return parts.filter((other) => other === part).length > names.length / 2 ? part : undefined;
}

const endings = (humps: string[]) =>
  humps.map((_, index) => humps.slice(index).join("")).filter((ending) => !VAGUE.includes(ending));

/** The kind, or the words that several kinds have in common. */
function ownerOf(uses: Trail[]): string {
  const [first = [], ...others] = uses.map(([kind = ""]) => humpsOf(kind));
  return first.filter((hump) => others.every((humps) => humps.includes(hump))).join("") || "Common";
}

/** The best first: its usual field, then that with more and more of the fields above it. */
function candidatesFor({ uses, knownAs, fields }: Declaration): string[] {
  const owner = ownerOf(uses);
  const trails = uses.map(([, ...steps]) => wordsOf([owner, ...steps]));
  const lasts = trails.map((words) => words.at(-1) ?? "");
  const usual = mostCommon(lasts);
  const words = trails.find((each) => each.at(-1) === usual) ?? [];
  const byPlace = words.map((_, index) => words.slice(-1 - index).join(" "));
  if (words.length > 1 && GENERIC.includes(usual ?? "")) byPlace.shift();

  const ending = GENERIC.includes(usual ?? "") ? undefined : commonPart(lasts, endings);
  const byUse = [knownAs, ending, ...byPlace].filter((name) => name !== undefined);
  if (!fields) return byUse.map(identifier);
  const topic = fields.includes("apiVersion") ? "resource" : commonPart(fields, (humps) => humps);
  const byTopic = topic ? [topic, ...byUse.map((name) => `${name} ${topic}`)] : byUse;
  return [...byTopic, fields.slice(0, 2).join(" and ")].map(identifier);
}

const SPELLINGS: Record<Declaration["role"], (name: string) => string> = {
  schema: (name) => `${name}Schema`,
  field: (name) => `${camelCase(name)}Field`,
  fields: (name) => `${camelCase(name)}Fields`,
  pattern: (name) => `${humpsOf(name).join("_").toUpperCase()}_PATTERN`,
  kubernetes: () => "k8s",
};

/** Adds a name for each constant to `names`. The plainest go to those that are used most, or nearest to the root. */
export function nameDeclarations(
  declarations: readonly Declaration[],
  names = new Map<Declaration, string>(),
): Map<Declaration, string> {
  const taken = new Set(names.values());
  const depth = ({ uses }: Declaration) => Math.min(...uses.map((trail) => trail.length));
  const isRoot = (declaration: Declaration) => Number(depth(declaration) === 1);
  const byClaim = declarations.toSorted(
    (a, b) => isRoot(b) - isRoot(a) || b.uses.length - a.uses.length || depth(a) - depth(b),
  );
  for (const declaration of byClaim) {
    const spell = SPELLINGS[declaration.role];
    const candidates = candidatesFor(declaration);
    let name = candidates.map(spell).find((candidate) => !taken.has(candidate)) ?? spell(candidates[0] ?? "");
    for (let count = 2; taken.has(name); count++) name = spell(`${candidates[0]}${count}`);
    taken.add(name);
    names.set(declaration, name);
  }
  return names;
}
