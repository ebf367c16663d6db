import { InputError, isInputError, type Json, type Path } from "../core/index.js";
import { parseYaml, type YamlDocument } from "../yaml/index.js";
import type { Warn } from "./suite.js";

const OPENS_LITERAL_BLOCK = /\|[-+\d]*\s*(#.*)?$/;

export interface SuiteSource {
  file: string;
  /** The whole file. */
  text: string;
  document: YamlDocument;
  warn: Warn;
}

export function malformed(source: SuiteSource, path: Path, problem: string, lineInString?: number): InputError {
  const line = lineInFile(source, path, lineInString);
  return new InputError(`malformed suite: "${path.at(-1)}" ${problem}`, { file: source.file, line });
}

/** Parses the YAML that a string of a suite holds. */
export function parseEmbedded(yaml: string, path: Path, source: SuiteSource): Json | undefined {
  let documents: YamlDocument[];
  try {
    documents = parseYaml(yaml);
  } catch (error) {
    if (!isInputError(error)) throw error;
    throw malformed(source, path, `is not valid YAML: ${error.reason}`, error.location.line);
  }
  const [document, second] = documents;
  if (second) throw malformed(source, path, "holds more than one document", second.line);
  for (const { line, message } of document?.warnings ?? []) {
    source.warn({ file: source.file, line: lineInFile(source, path, line), message });
  }
  return document?.value;
}

/** Only in a literal block do the lines of a string match those of the file. */
function lineInFile({ text, document }: SuiteSource, path: Path, lineInString = 0): number {
  const { line } = document.locate(path);
  return OPENS_LITERAL_BLOCK.test(text.split(/\r\n?|\n/)[line - 1] ?? "") ? line + lineInString : line;
}
