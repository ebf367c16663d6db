import { type Declaration, declarationsOf, type Expression, partsOf } from "./expression.js";
import { camelCase, identifier, nameDeclarations } from "./identifiers.js";
import { patternLiteral, quoted } from "./literals.js";
import { Printer } from "./printer.js";

/** Types that the module itself refers to. */
const TAKEN_TYPE_NAMES = ["Type", "ReadOf", "WriteOf", "Record", "NonNullable"];

export interface ModulePlan {
  definition: Expression;
  kind: string;
  /** The root's fields that get a type of their own: `spec` and `status`, if it has them. */
  parts: string[];
}

/** Kubernetes' types need no constant of their own unless they have descriptions. */
const isPlainImport = ({ role, value }: Declaration) => role === "kubernetes" && partsOf(value).length <= 2;

/** A module for each definition, and one for the constants that several of them need, if there are any. */
export function moduleTexts(plans: readonly ModulePlan[], sharedPath: string): { texts: string[]; shared?: string } {
  const needs = plans.map(({ definition }) => declarationsOf([definition]));
  const all = [...declarationsOf(plans.map(({ definition }) => definition))];
  const shared = all.filter((each) => !isPlainImport(each) && needs.filter((need) => need.has(each)).length > 1);
  const sharedNames = nameDeclarations(shared);

  const texts = plans.map((plan, index) => {
    const own = [...(needs[index] ?? [])].filter((each) => !sharedNames.has(each) && !isPlainImport(each));
    const module = new Module(own, nameDeclarations(own, new Map(sharedNames)));
    return join([
      module.imports([plan.definition], ["type ReadOf", "type WriteOf"], sharedPath),
      ...module.constants("const"),
      ...exportsOf(plan, module.printer),
    ]);
  });
  const module = new Module(shared, sharedNames);
  return {
    texts,
    shared: shared.length > 0 ? join([module.imports([], [], ""), ...module.constants("export const")]) : undefined,
  };
}

const join = (statements: string[]) => `${statements.join("\n\n")}\n`;

class Module {
  readonly printer = new Printer((declaration) => this.nameOf(declaration));

  constructor(
    private readonly declarations: readonly Declaration[],
    private readonly names: ReadonlyMap<Declaration, string>,
  ) {}

  private nameOf(declaration: Declaration): string {
    return this.names.get(declaration) ?? "k8s";
  }

  imports(others: Expression[], types: string[], sharedPath: string): string {
    const parts = [...this.declarations.map(({ value }) => value), ...others].flatMap((each) => partsOf(each));
    const callees = parts.flatMap((part) => (part.kind === "call" ? part.callee.replace(/\..*/, "") : []));
    const foreign = parts
      .flatMap((part) => (part.kind === "reference" ? part.declaration : []))
      .filter((declaration) => !this.declarations.includes(declaration));
    const lines = [
      foreign.some(isPlainImport) && 'import * as k8s from "crdbox/kubernetes";',
      importStatement(
        callees.filter((name) => name === "withDescriptions"),
        "crdbox/kubernetes",
      ),
      importStatement([...callees.filter((name) => name !== "withDescriptions"), ...types], "crdbox/schema"),
      importStatement(
        foreign.filter((each) => !isPlainImport(each)).map((each) => this.nameOf(each)),
        sharedPath,
      ),
    ];
    return lines.filter(Boolean).join("\n");
  }

  /** Patterns need nothing, and go first. */
  constants(keyword: string): string[] {
    const lead = (declaration: Declaration) => `${keyword} ${this.nameOf(declaration)} = `;
    const patterns = this.declarations.flatMap((each) =>
      each.value.kind === "scalar" ? `${lead(each)}${patternLiteral(String(each.value.value))};` : [],
    );
    const others = this.declarations
      .filter(({ role }) => role !== "pattern")
      .map((each) => `${this.printer.print(lead(each), each.value)};`);
    return [patterns.join("\n"), ...others].filter(Boolean);
  }
}

function exportsOf({ definition, kind, parts }: ModulePlan, printer: Printer): string[] {
  const name = identifier(kind);
  const constant = `${camelCase(name)}Crd`;
  const type = TAKEN_TYPE_NAMES.includes(name) ? `${name}Object` : name;
  const types = [
    `export type ${type} = ReadOf<typeof ${constant}>;`,
    `export type ${type}Input = WriteOf<typeof ${constant}>;`,
    ...parts.map((part) => `export type ${type}${identifier(part)} = NonNullable<${type}["${part}"]>;`),
  ];
  return [`${printer.print(`export const ${constant} = `, definition)};`, types.join("\n")];
}

function importStatement(specifiers: string[], from: string): string | undefined {
  if (specifiers.length === 0) return undefined;
  const key = (specifier: string) => specifier.replace("type ", "");
  const initialsFirst = (specifier: string) => key(specifier).charAt(0).toLowerCase() + key(specifier);
  const sorted = [...new Set(specifiers)].sort((a, b) => (initialsFirst(a) < initialsFirst(b) ? -1 : 1));
  const line = `import { ${sorted.join(", ")} } from ${quoted(from)};`;
  return line.length <= 120 ? line : `import {\n  ${sorted.join(",\n  ")},\n} from ${quoted(from)};`;
}
