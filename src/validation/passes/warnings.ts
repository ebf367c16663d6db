import { codePointLength } from "../../formats/index.js";

const TOTAL_LIMIT = 4096;
const SHORTENED_LENGTH = 256;
const CONTROL_CHARACTER = /\p{Cc}/u;

/**
 * The warnings that reach a client. They travel as HTTP headers, so one with a control character is lost, and
 * once they pass a total length, each is cut short and later ones are dropped.
 */
export function deliveredWarnings(warnings: string[]): string[] {
  if (warnings.length === 0) return warnings;
  let delivered: string[] = [];
  let total = 0;
  let shortening = false;
  const seen: string[] = [];
  const deliver = (warning: string) => {
    const text = shortening ? [...warning].slice(0, SHORTENED_LENGTH).join("") : warning;
    if (CONTROL_CHARACTER.test(text)) return;
    delivered.push(text);
    total += codePointLength(text);
  };
  for (const warning of new Set(warnings)) {
    if (shortening && total >= TOTAL_LIMIT) break;
    if (warning === "") continue;
    seen.push(warning);
    deliver(warning);
    if (shortening || total <= TOTAL_LIMIT) continue;
    [shortening, delivered, total] = [true, [], 0];
    seen.forEach(deliver);
  }
  return delivered;
}
