import { isObject, type Json, type Path, valueAt } from "../../core/index.js";

const UNKNOWN_FIELD = 'unknown field "';

export function isUnknownField(message: string): boolean {
  return message.startsWith(UNKNOWN_FIELD);
}

/** The step into `value` with which `text` starts, and its length there. A key may hold dots, so the longest wins. */
function firstStep(text: string, value: Json | undefined): [string | number, number] | undefined {
  const index = Array.isArray(value) && /^\[(\d+)\]/.exec(text);
  if (index) return [Number(index[1]), index[0].length];
  let best: [string, number] | undefined;
  for (const key of isObject(value) ? Object.keys(value) : []) {
    const written = text.startsWith("[") ? `[${key}]` : `.${key}`;
    const fits = text.startsWith(written) && /^[.[":]?$/.test(text.charAt(written.length));
    if (fits && written.length > (best?.[1] ?? 0)) best = [key, written.length];
  }
  return best;
}

/** The server's warnings are plain text. This finds the field that one names, as far as `object` has it. */
export function pathOfWarning(warning: string, object: Json): Path {
  const path: Path = [];
  let text = `.${isUnknownField(warning) ? warning.slice(UNKNOWN_FIELD.length) : warning}`;
  for (let step = firstStep(text, object); step; step = firstStep(text, valueAt(object, path))) {
    path.push(step[0]);
    text = text.slice(step[1]);
  }
  return path;
}
