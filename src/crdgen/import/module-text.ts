import { childrenOf, type Declaration, type Expression } from "./expression.js";
import { identifier, nameDeclarations } from "./identifiers.js";
import { Printer } from "./printer.js";

/** Types that the module itself refers to. */
const TAKEN_TYPE_NAMES = ["Type", "ReadOf", "WriteOf", "Record"];

/** A module that exports a definition, and the types of its objects. */
export function moduleText(definition: Expression, kind: string): string {
  const { imports, declarations } = dependenciesOf(definition);
  const names = nameDeclarations(declarations);
  const printer = new Printer((declaration) => names.get(declaration) ?? "");

  const name = identifier(kind);
  // `HTTPRoute` gives `httpRouteCrd`.
  const constant = `${name.replace(/^[A-Z]+(?![a-z])|^[A-Z]/, (initials) => initials.toLowerCase())}Crd`;
  const typeName = TAKEN_TYPE_NAMES.includes(name) ? `${name}Object` : name;
  const statements = [
    importStatement([...imports, "type ReadOf", "type WriteOf"]),
    ...declarations.map((declaration) => `${printer.print(`const ${names.get(declaration)} = `, declaration.value)};`),
    `${printer.print(`export const ${constant} = `, definition)};`,
    `export type ${typeName} = ReadOf<typeof ${constant}>;\nexport type ${typeName}Input = WriteOf<typeof ${constant}>;`,
  ];
  return `${statements.join("\n\n")}\n`;
}

/** Each constant comes after those that it uses. */
function dependenciesOf(root: Expression): { imports: Set<string>; declarations: Declaration[] } {
  const imports = new Set<string>();
  const declarations = new Set<Declaration>();
  const visit = (expression: Expression): void => {
    if (expression.kind === "call") imports.add(expression.callee.replace(/\..*/, ""));
    if (expression.kind === "reference" && !declarations.has(expression.declaration)) {
      visit(expression.declaration.value);
      declarations.add(expression.declaration);
    }
    childrenOf(expression).forEach(visit);
  };
  visit(root);
  return { imports, declarations: [...declarations] };
}

function importStatement(specifiers: string[]): string {
  const key = (specifier: string) => specifier.replace("type ", "");
  const initialsFirst = (specifier: string) => key(specifier).charAt(0).toLowerCase() + key(specifier);
  const sorted = specifiers.toSorted((a, b) => (initialsFirst(a) < initialsFirst(b) ? -1 : 1));
  const line = `import { ${sorted.join(", ")} } from "crdbox/schema";`;
  return line.length <= 120 ? line : `import {\n  ${sorted.join(",\n  ")},\n} from "crdbox/schema";`;
}
