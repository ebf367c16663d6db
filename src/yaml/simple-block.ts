import type { Json, JsonObject } from "../core/index.js";
import { resolvePlain } from "./scalars.js";

const KEY = String.raw`[A-Za-z][\w./-]*`;
/** Words of ASCII that hold no `: ` and no ` #`. */
const PLAIN = String.raw`[\w/][!-9;-~]*(?:(?::(?=[!-~])| +(?=[!"$-9;-~]))[!-9;-~]*)*`;
const QUOTED = String.raw`"[ !#-[\]-~]*"|'[ -&(-~]*'`;
/** Indent, dash, key, scalar and comment. `(?! )` gives spaces one way to match, which keeps a failure linear. */
const LINE = new RegExp(
  String.raw`( *)(?! )(- +(?! ))?(?:(${KEY}):(?: +(?! )|(?=\n)))?(${PLAIN}|${QUOTED}|\[\]|\{\})? *(?:(?<![!-~])#[ -~]*)?\n`,
  "y",
);

/** Too short a text to reach a limit on depth or on values. */
const MAX_LENGTH = 128 * 1024;
/** Indents that no block has, so that each open block ends. */
const END = -1;
const NOT_SIMPLE = -2;

function scalarValue(text: string): Json {
  if (text[0] === '"' || text[0] === "'") return text.slice(1, -1);
  return text === "[]" ? [] : text === "{}" ? {} : resolvePlain(text);
}

class LineReader {
  indent = END;
  private dash: string | undefined;
  private key: string | undefined;
  private scalar: string | undefined;
  private offset = 0;

  constructor(private readonly text: string) {
    this.nextLine();
  }

  block(): Json {
    return this.dash ? this.sequence() : this.mapping();
  }

  private sequence(): Json[] {
    const items: Json[] = [];
    for (const { indent } = this; this.indent === indent && this.dash; ) {
      this.indent += this.dash.length;
      this.dash = undefined;
      if (this.key === undefined && this.scalar !== undefined) {
        items.push(scalarValue(this.scalar));
        this.nextLine();
      } else items.push(this.mapping());
    }
    return items;
  }

  private mapping(): JsonObject {
    const object: JsonObject = {};
    for (const { indent } = this; indent >= 0 && this.indent === indent && !this.dash; ) {
      const { key, scalar } = this;
      if (key === undefined || key in object || resolvePlain(key) !== key) {
        this.indent = NOT_SIMPLE;
        break;
      }
      this.nextLine();
      const hasBlock = this.indent > indent || (this.indent === indent && this.dash);
      object[key] = scalar !== undefined ? scalarValue(scalar) : hasBlock ? this.block() : null;
    }
    return object;
  }

  private nextLine(): void {
    while (this.offset < this.text.length) {
      LINE.lastIndex = this.offset;
      const match = LINE.exec(this.text);
      if (!match) break;
      this.offset = LINE.lastIndex;
      this.indent = (match[1] as string).length;
      this.dash = match[2];
      this.key = match[3];
      this.scalar = match[4];
      if (this.dash ?? this.key ?? this.scalar) return;
    }
    this.indent = this.offset < this.text.length ? NOT_SIMPLE : END;
  }
}

/**
 * Reads the YAML that most manifests keep to, several times faster than js-yaml: blocks with one key or item on
 * each line, in ASCII. Gives `undefined` for anything else, and so never judges a document to be wrong.
 */
export function readSimpleBlock(text: string): Json | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  const reader = new LineReader(text);
  if (reader.indent < 0) return undefined;
  const value = reader.block();
  return reader.indent === END ? value : undefined;
}
