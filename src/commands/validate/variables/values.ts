import { parseEnv } from "node:util";
import { InputError, isObject, type Json } from "../../../core/index.js";
import { decodeText, readChunks, readYamlFile, type SourceDocument } from "../../../yaml/index.js";
import { ENCRYPTED_VALUE, isEncrypted } from "../unjudged.js";

export type Values = ReadonlyMap<string, string>;

const NAME = /^[A-Za-z_]\w*$/;

function textsOf(fields: Json | undefined, decode = (text: string) => text): [string, string][] {
  return Object.entries(isObject(fields) ? fields : {}).map(([name, value]) => [
    name,
    isEncrypted(value) ? ENCRYPTED_VALUE : decode(String(value ?? "")),
  ]);
}

/** The values that a ConfigMap or Secret gives Flux. */
export function valuesIn(object: Json): [string, string][] {
  if (!isObject(object)) return [];
  const fromBase64 = (text: string) => Buffer.from(text, "base64").toString();
  return [...textsOf(object.data, object.kind === "Secret" ? fromBase64 : undefined), ...textsOf(object.stringData)];
}

function valuesInFile(file: string): [string, string][] {
  if (!/\.(?:ya?ml|json)$/i.test(file)) return textsOf(parseEnv([...decodeText(readChunks(file))].join("")) as Json);
  return (readYamlFile(file) as SourceDocument[]).flatMap((document) => {
    const { value } = document;
    if (isObject(value) && value.apiVersion && value.kind) return valuesIn(value);
    const { sops: _, ...fields } = isObject(value) ? value : {};
    const written = Object.entries(fields).map(([name, field]) => {
      if (typeof field === "object" && field !== null) {
        throw new InputError(`the value of ${name} is not text`, { file, ...document.locate([name]) });
      }
      // As they are written: YAML would turn `1.10` into 1.1, and `N` into false.
      const plain = document.plainText([name]);
      return [plain.key ?? name, plain.value ?? field];
    });
    return textsOf(Object.fromEntries(written));
  });
}

function parsePair(pair: string): [string, string] {
  const at = pair.indexOf("=");
  if (at < 0 || !NAME.test(pair.slice(0, at))) {
    throw new InputError(`--substitute: ${JSON.stringify(pair)} is not NAME=VALUE`);
  }
  return [pair.slice(0, at), pair.slice(at + 1)];
}

/** The values of `--substitute-from` and then `--substitute`. The last one for a name counts. */
export function readValues(files: readonly string[], pairs: readonly string[]): Values {
  const fromFiles = files.flatMap((file) => {
    const values = valuesInFile(file);
    if (values.length > 0) return values;
    throw new InputError("no values: expected NAME=VALUE lines, a YAML mapping, a ConfigMap or a Secret", { file });
  });
  return new Map([...fromFiles, ...pairs.map(parsePair)]);
}
