import type { Fact, Phrase } from "./facts.js";
import { type FieldEntry, flatten, marksOf } from "./fields.js";
import {
  anchorOf,
  GENERATED_NOTICE,
  type KindPage,
  type ReferenceFile,
  summaryOf,
  type VersionSection,
} from "./page.js";

export function markdownFiles(pages: readonly KindPage[]): ReferenceFile[] {
  const rows = pages.map(
    ({ kind, stem, group, description }) =>
      `| [${text(kind)}](${stem}.md) | ${text(group)} | ${text(summaryOf(description))} |`,
  );
  const index = ["# API reference", table(["Kind", "Group", "Description"], rows)];
  return [file("index.md", index), ...pages.map((page) => file(`${page.stem}.md`, kindBlocks(page)))];
}

function file(name: string, blocks: string[]): ReferenceFile {
  return { name, text: `<!-- ${GENERATED_NOTICE} -->\n\n${blocks.filter(Boolean).join("\n\n")}\n` };
}

function kindBlocks({ kind, description, facts, versions }: KindPage): string[] {
  return [`# ${text(kind)}`, paragraphs(description), factList(facts), ...versions.flatMap(versionBlocks)];
}

function versionBlocks({ name, facts, example, fields }: VersionSection): string[] {
  const fence = example && fenceFor(example, 3);
  return [
    `## <a id="${anchorOf(name)}"></a>${text(name)}`,
    factList(facts),
    example ? `The smallest valid object:\n\n${fence}yaml\n${example}${fence}` : "",
    fieldTable(name, fields),
    ...flatten(fields).flatMap((field) => [
      `### <a id="${anchorOf(name, field.path)}"></a>${codeSpan(field.path)}`,
      typeLine(field),
      paragraphs(field.description),
      factList(field.facts),
      fieldTable(name, field.fields),
    ]),
  ];
}

function typeLine(field: FieldEntry): string {
  const type = field.typeUrl ? `[${text(field.type)}](${field.typeUrl})` : text(field.type);
  return [type, ...marksOf(field).map((mark) => `**${text(mark)}**`)].join(", ");
}

function fieldTable(version: string, fields: readonly FieldEntry[]): string {
  const rows = fields.map(
    (field) =>
      `| [${text(field.name)}](#${anchorOf(version, field.path)}) | ${typeLine(field)} | ${text(summaryOf(field.description))} |`,
  );
  return rows.length > 0 ? table(["Field", "Type", "Description"], rows) : "";
}

function table(heads: string[], rows: string[]): string {
  return [`| ${heads.join(" | ")} |`, `|${" --- |".repeat(heads.length)}`, ...rows].join("\n");
}

function factList(facts: readonly Fact[]): string {
  const where = ({ availability }: Fact) => (availability ? ` (${text(availability)})` : "");
  return facts.map((fact) => `- **${fact.label}:** ${phrase(fact.phrase)}${where(fact)}`).join("\n");
}

const phrase = (parts: Phrase) =>
  parts.map((part) => (typeof part === "string" ? text(part) : codeSpan(part.code))).join("");

/** Text within a line, in which nothing acts as Markdown, HTML or a site generator's template. */
function text(words: string): string {
  return words.replace(/\s+/g, " ").replace(/[\\`*_[\]<>|&~{}$#]/g, "\\$&");
}

/** Keeps the lines apart, and lets none of them start a list, a heading or a block of code. */
function paragraphs(description: string): string {
  const line = (words: string) => text(words.trim()).replace(/^(\d*)([-+=]|(?<=\d)[.)])/, "$1\\$2");
  const blocks = description.split(/\n\s*\n/).map((block) =>
    block
      .split(/\r\n?|\n/)
      .map(line)
      .filter(Boolean),
  );
  return blocks.map((lines) => lines.join("\\\n")).join("\n\n");
}

function fenceFor(content: string, least: number): string {
  const longest = (content.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(least, longest + 1));
}

function codeSpan(content: string): string {
  const fence = fenceFor(content, 1);
  const padding = /^[` ]|[` ]$|^$/.test(content) ? " " : "";
  return fence + padding + content.replace(/[ \t]*[\r\n]\s*/g, " ") + padding + fence;
}
