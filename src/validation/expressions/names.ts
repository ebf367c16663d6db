import { RESERVED_WORDS } from "../../cel/index.js";

const ESCAPES: Readonly<Record<string, string>> = {
  __: "__underscores__",
  ".": "__dot__",
  "-": "__dash__",
  "/": "__slash__",
};
const UNESCAPES = new Map(Object.entries(ESCAPES).map(([text, escaped]) => [escaped, text]));

/** The name that a rule uses for a property, or undefined if it has none. */
export function escapeName(property: string): string | undefined {
  if (RESERVED_WORDS.has(property)) return `__${property}__`;
  if (!/^[A-Za-z_./-][\w./-]*$/.test(property)) return undefined;
  return property.replace(/__|[./-]/g, (text) => ESCAPES[text] ?? text);
}

/** The property that a name in a rule stands for, or undefined if the name holds an unknown escape. */
export function unescapeName(name: string): string | undefined {
  if (!name.includes("__")) return name;
  const word = name.slice(2, -2);
  if (name === `__${word}__` && RESERVED_WORDS.has(word)) return word;
  let isValid = true;
  const property = name.replace(/__[^_]+__/g, (escaped) => {
    isValid &&= UNESCAPES.has(escaped);
    return UNESCAPES.get(escaped) ?? "";
  });
  return isValid ? property : undefined;
}
