import type { Declaration } from "./expression.js";
import { EACH } from "./schema-writer.js";

/** Fields whose names say nothing without that of their owner. */
const GENERIC = ["spec", "status", "metadata"];

/** A name in PascalCase that starts with a letter, whatever the text. */
export function identifier(text: string): string {
  const name = (text.match(/[A-Za-z0-9]+/g) ?? []).map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
  return /^[A-Z]/.test(name) ? name : `Field${name}`;
}

function singular(plural: string): string {
  const name = plural
    .replace(/ies$/, "y")
    .replace(/(ss|sh|ch|x|tus|ias)es$/, "$1")
    .replace(/(?<![sui]|ia)s$/, "");
  return name === plural ? `${name} item` : name;
}

/** `["Route", "spec", "rules", EACH]` gives `["Route", "spec", "rule"]`. */
function wordsOf(trail: string[]): string[] {
  const words: string[] = [];
  for (const step of trail) words.push(step === EACH ? singular(words.pop() ?? "") : step);
  return words;
}

/** Names each constant by its field, with as many of the fields above it as tell it from the others. */
export function nameDeclarations(declarations: Declaration[]): Map<Declaration, string> {
  const names = new Map<Declaration, string>();
  const taken = new Set<string>();
  for (const declaration of declarations.toSorted((a, b) => a.trail.length - b.trail.length)) {
    const words = wordsOf(declaration.trail);
    const candidates = words.map((_, index) => identifier(words.slice(-1 - index).join(" ")));
    if (words.length > 1 && GENERIC.includes(words.at(-1) ?? "")) candidates.shift();

    let name = candidates.find((candidate) => !taken.has(candidate));
    for (let count = 2; name === undefined || taken.has(name); count++) name = `${candidates[0]}${count}`;
    taken.add(name);
    names.set(declaration, `${name}Schema`);
  }
  return names;
}
