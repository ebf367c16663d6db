// What stands in these snapshots is promised to users: a later release may add to it, but not remove or rename.
import { readFileSync } from "node:fs";
import ts from "typescript";
import { createProgram } from "../src/cli/program.js";

test("the exports of each entry point", () => {
  const { exports } = JSON.parse(readFileSync("package.json", "utf8"));
  const sources = Object.entries(exports).flatMap(([entry, { import: file }]) =>
    file ? [[`crdbox${entry.slice(1)}`, file.replace("./dist/esm", "src").replace(/js$/, "ts")]] : [],
  );
  const program = ts.createProgram(
    sources.map(([, file]) => file),
    { module: ts.ModuleKind.NodeNext, types: [], noLib: true },
  );
  const checker = program.getTypeChecker();
  const describeExport = (symbol) => {
    const target = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    const [declaration] = target.declarations;
    if (!ts.isFunctionDeclaration(declaration))
      return `${target.flags & ts.SymbolFlags.Value ? "value" : "type"} ${symbol.name}`;
    const parameters = declaration.parameters.map(
      (parameter) =>
        `${parameter.type?.getText() ?? parameter.name.getText()}${checker.isOptionalParameter(parameter) ? "?" : ""}`,
    );
    return `function ${symbol.name}(${parameters.join(", ")})`.replace(/\s+/g, " ");
  };
  const exportsOf = (file) => checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
  expect(
    Object.fromEntries(sources.map(([entry, file]) => [entry, exportsOf(file).map(describeExport).sort()])),
  ).toMatchSnapshot();
});

test("the commands and their flags", () => {
  const flagsOf = ({ options }) =>
    options.map(({ flags, argChoices }) => (argChoices ? `${flags}: ${argChoices.join(" ")}` : flags));
  const commands = createProgram().commands.map((command) => [
    `${command.name()} ${command.usage()}`,
    flagsOf(command),
  ]);
  expect(Object.fromEntries(commands)).toMatchSnapshot();
});

test("--version is the package's", () => {
  expect(createProgram().version()).toBe(JSON.parse(readFileSync("package.json", "utf8")).version);
});
