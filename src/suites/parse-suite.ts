import { InputError, isInputError, isObject, type JsonObject, type Path } from "../core/index.js";
import { parseYaml, type YamlDocument } from "../yaml/index.js";
import type { CreateCase, Suite, UpdateCase, Warn } from "./suite.js";
import { checkSuiteFormat, type WrittenCase } from "./suite-format.js";

const OPENS_LITERAL_BLOCK = /\|[-+\d]*\s*(#.*)?$/;

export interface SuiteSource {
  file: string;
  /** The whole file. */
  text: string;
  document: YamlDocument;
  warn: Warn;
}

/** Checks a suite's format and parses the objects in its cases. */
export function parseSuite(source: SuiteSource): Suite {
  const { file, document, warn } = source;
  const { name, crdName, version, featureGates, tests } = checkSuiteFormat(document, file, warn);
  for (const { line, message } of document.warnings) warn({ file, line, message });
  const gates = (featureGates ?? []).map((gate, index) => ({
    name: gate.replace(/^-/, ""),
    enabled: !gate.startsWith("-"),
    line: document.locate(["featureGates", index]).line,
  }));
  const clash = gates.find((gate) => gates.some(({ name, enabled }) => name === gate.name && enabled !== gate.enabled));
  if (clash)
    throw new InputError(`malformed suite: it needs ${clash.name} both on and off`, { file, line: clash.line });
  const cases = [
    ...(tests?.onCreate ?? []).map((written, index) => createCase(written, ["tests", "onCreate", index], source)),
    ...(tests?.onUpdate ?? []).map((written, index) => updateCase(written, ["tests", "onUpdate", index], source)),
  ];
  const { line } = document.locate(["crdName"]);
  if (cases.length === 0) warn({ file, line, message: "the suite has no cases" });
  return { file, line, name: name || undefined, crdName, version: version || undefined, gates, cases };
}

function createCase(written: WrittenCase, path: Path, source: SuiteSource): CreateCase {
  const initial = parseObject(written.initial, [...path, "initial"], source);
  const outcome = soleOutcome(written, ["expectedError", "expected"], path, source);
  return {
    operation: "create",
    name: written.name,
    line: source.document.locate(path).line,
    initial,
    expected: outcome.expected ? parseObject(outcome.expected, [...path, "expected"], source) : initial,
    expectedError: outcome.expectedError,
  };
}

function updateCase(written: WrittenCase, path: Path, source: SuiteSource): UpdateCase {
  const initial = parseObject(written.initial, [...path, "initial"], source);
  const updated = parseObject(written.updated ?? "", [...path, "updated"], source);
  const outcome = soleOutcome(written, ["expectedError", "expectedStatusError", "expected"], path, source);
  return {
    operation: "update",
    name: written.name,
    line: source.document.locate(path).line,
    initial,
    updated,
    expected: outcome.expected ? parseObject(outcome.expected, [...path, "expected"], source) : updated,
    expectedError: outcome.expectedError,
    expectedStatusError: outcome.expectedStatusError,
    initialCrdPatches: written.initialCRDPatches ?? [],
  };
}

type OutcomeKey = "expectedError" | "expectedStatusError" | "expected";

/** A case ends at its first error, so of several outcomes only the earliest can be checked. */
function soleOutcome(written: WrittenCase, keys: OutcomeKey[], path: Path, { file, document, warn }: SuiteSource) {
  const [first, ...unreachable] = keys.filter((key) => written[key]?.trim());
  for (const key of unreachable) {
    warn({ file, line: document.locate([...path, key]).line, message: `"${key}" is ignored beside "${first}"` });
  }
  const outcome: Partial<Record<OutcomeKey, string>> = first ? { [first]: written[first] } : {};
  return outcome;
}

function parseObject(yaml: string, path: Path, source: SuiteSource): JsonObject {
  const { file, warn } = source;
  const refuse = (problem: string, line?: number) =>
    new InputError(`malformed suite: "${path.at(-1)}" ${problem}`, { file, line: lineInFile(source, path, line) });

  let documents: YamlDocument[];
  try {
    documents = parseYaml(yaml);
  } catch (error) {
    throw isInputError(error) ? refuse(`is not valid YAML: ${error.reason}`, error.location.line) : error;
  }
  const [document, second] = documents;
  if (second) throw refuse("holds more than one document", second.line);
  if (!document || !isObject(document.value)) throw refuse("must hold an object");
  for (const { line, message } of document.warnings) warn({ file, line: lineInFile(source, path, line), message });
  return document.value;
}

/** Only in a literal block do the lines of a string match those of the file. */
function lineInFile({ text, document }: SuiteSource, path: Path, lineInString = 0): number {
  const { line } = document.locate(path);
  return OPENS_LITERAL_BLOCK.test(text.split(/\r\n?|\n/)[line - 1] ?? "") ? line + lineInString : line;
}
