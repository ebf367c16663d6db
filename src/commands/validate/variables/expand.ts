/** The value of a variable, or undefined if it has none. */
export type Lookup = (name: string, hasDefault: boolean) => string | undefined;

const EXPRESSION = /^(#?)(\w+)(:[-=+?]|=|:|\^\^?|,,?|##?|%%?|\/[/#%]?|$)(.*)$/s;
const DEFAULTS = new Set([":=", ":-", "=", ":+", ":?"]);

/** As in a path's glob, `*` and `?` do not match a slash. */
function globSource(glob: string): string {
  const wildcards: Record<string, string> = { "*": "[^/]*", "?": "[^/]" };
  return glob.replace(/\[\^?[\w-]+\]|\W/g, (token) => wildcards[token] ?? (token[1] ? token : `\\${token}`));
}

function trim(value: string, operator: string, glob: string): string {
  const pattern = new RegExp(`^${globSource(glob.replace(/\*+/g, "*"))}$`);
  const lengths = Array.from(value, (_, index) => index + 1);
  if (operator.length > 1) lengths.reverse();
  const isPrefix = operator.startsWith("#");
  const length = lengths.find((each) => pattern.test(isPrefix ? value.slice(0, each) : value.slice(-each))) ?? 0;
  return isPrefix ? value.slice(length) : value.slice(0, value.length - length);
}

/** The text to replace is no pattern. */
function replace(value: string, operator: string, argument: string): string {
  const [old = "", ...rest] = argument.split(/(?<!\\)\//).map((part) => part.replace(/\\([/\\])/g, "$1"));
  const replacement = rest.join("/");
  if (operator === "/#") return value.startsWith(old) ? replacement + value.slice(old.length) : value;
  if (operator === "/%") return value.endsWith(old) ? value.slice(0, value.length - old.length) + replacement : value;
  return operator === "//" ? value.replaceAll(old, () => replacement) : value.replace(old, () => replacement);
}

function transform(value: string, operator: string, argument: string): string {
  if (operator === "") return value;
  if (operator.startsWith("/")) return replace(value, operator, argument);
  if (/^[#%]/.test(operator)) return trim(value, operator, argument);
  if (operator === ":") {
    const [start = 0, length] = argument.split(":").map(Number);
    return value.slice(start).slice(0, length);
  }
  const end = operator.length > 1 ? value.length : 1;
  return value.slice(0, end)[operator.startsWith("^") ? "toUpperCase" : "toLowerCase"]() + value.slice(end);
}

/** What stands between `${` and `}`. Undefined if its variable has no value, or if it is no expression. */
function evaluate(body: string, lookUp: Lookup): string | undefined {
  const [, hash, name, operator = "", argument = ""] = EXPRESSION.exec(body) ?? [];
  if (name === undefined) return undefined;
  const value = lookUp(name, DEFAULTS.has(operator));
  if (DEFAULTS.has(operator)) return value || argument;
  if (value === undefined) return undefined;
  return hash ? String(Buffer.byteLength(value)) : transform(value, operator, argument);
}

/** Fills in `${NAME}` and its other forms as Flux does, with `$$` for a dollar sign. What has no value stays. */
export function expand(text: string, lookUp: Lookup): string {
  // The text before each `${` that is still open.
  const outer: string[] = [];
  let done = "";
  for (const token of text.split(/(\$\$|\$\{|\})/)) {
    if (token === "${") {
      outer.push(done);
      done = "";
    } else if (token === "}" && outer.length > 0) done = outer.pop() + (evaluate(done, lookUp) ?? `\${${done}}`);
    else done += token === "$$" ? "$" : token;
  }
  return [...outer, done].join("${");
}
