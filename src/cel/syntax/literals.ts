import { CelError, Double, MAX_INT, MAX_UINT, MIN_INT, type Outcome, toInt, Uint } from "../values.js";
import type { Token } from "./lexer.js";

const ESCAPES = /\\(?:[xX](..)|u(.{4})|U(.{8})|([0-3]..)|(.))/gs;
const CONTROL_CHARACTERS: Record<string, number> = { a: 7, b: 8, f: 12, n: 10, r: 13, t: 9, v: 11 };

/** The value that a literal token spells. */
export function literalValue({ kind, text }: Token, negative: boolean): Outcome {
  switch (kind) {
    case "NUM_INT": {
      const value = negative ? -BigInt(text) : BigInt(text);
      return value < MIN_INT || value > MAX_INT ? new CelError("invalid int literal") : toInt(value);
    }
    case "NUM_UINT": {
      const value = BigInt(text.slice(0, -1));
      return value > MAX_UINT ? new CelError("invalid uint literal") : new Uint(value);
    }
    case "NUM_FLOAT": {
      const value = Number(text);
      return Number.isFinite(value) ? new Double(negative ? -value : value) : new CelError("invalid double literal");
    }
    case "STRING":
      return stringValue(text);
    case "BYTES":
      return bytesValue(text.slice(1));
    default:
      return kind === "null" ? null : kind === "true";
  }
}

/** A number stands for an escape; `unicode` tells `\u` and `\U` from those that may also mean a byte. */
type Piece = string | { code: number; unicode: boolean };

function pieces(literal: string): Piece[] {
  const raw = /^[rR]/.test(literal);
  const quoted = raw ? literal.slice(1) : literal;
  const width = quoted.length >= 6 && /^(?:"""|''')/.test(quoted) ? 3 : 1;
  const body = quoted.slice(width, -width).replace(/\r\n?/g, "\n");
  if (raw || !body.includes("\\")) return [body];
  const result: Piece[] = [];
  let done = 0;
  for (const { 0: whole, 1: hex, 2: short, 3: long, 4: octal, 5: letter = "", index } of body.matchAll(ESCAPES)) {
    const digits = hex ?? short ?? long ?? octal;
    const code = digits
      ? Number.parseInt(digits, octal ? 8 : 16)
      : (CONTROL_CHARACTERS[letter] ?? letter.charCodeAt(0));
    result.push(body.slice(done, index), { code, unicode: Boolean(short ?? long) });
    done = index + whole.length;
  }
  return [...result, body.slice(done)];
}

function stringValue(literal: string): Outcome {
  let text = "";
  for (const piece of pieces(literal)) {
    if (typeof piece === "string") text += piece;
    else if (piece.code > 0x10ffff || (piece.code >= 0xd800 && piece.code <= 0xdfff)) {
      return new CelError("invalid unicode code point");
    } else text += String.fromCodePoint(piece.code);
  }
  return text;
}

function bytesValue(literal: string): Outcome {
  const chunks: Uint8Array[] = [];
  for (const piece of pieces(literal)) {
    if (typeof piece === "string") chunks.push(Buffer.from(piece));
    else if (piece.unicode) return new CelError("unable to unescape string");
    else chunks.push(Uint8Array.of(piece.code));
  }
  return Buffer.concat(chunks);
}
