import { readFileSync } from "node:fs";
import packageFile from "../core/package-file.cjs";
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

/** Markup that is ready. Anything else that goes into a template is text. */
class Markup {
  constructor(readonly source: string) {}
}

type Content = string | Markup | undefined | false | Content[];

function render(content: Content): string {
  if (Array.isArray(content)) return content.map(render).join("");
  if (content instanceof Markup) return content.source;
  return (content || "").replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function html(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(parts.map((part, index) => part + render(contents[index])).join(""));
}

/** Pages that need no server: the search reads a script, which a browser loads from a `file:` URL too. */
export function htmlFiles(pages: readonly KindPage[]): ReferenceFile[] {
  const script = (name: string, text: string) => ({ name, text: `/* ${GENERATED_NOTICE} */\n${text}` });
  const asset = (name: string) => script(name, readFileSync(packageFile(`data/reference/${name}`), "utf8"));
  return [
    document("index", "API reference", undefined, indexOf(pages)),
    ...pages.map((page) => document(page.stem, page.kind, outlineOf(page), kindOf(page))),
    asset("reference.css"),
    asset("reference.js"),
    script("search-index.js", `window.referenceIndex = [\n${pages.flatMap(searchEntriesOf).join(",\n")}\n];\n`),
  ];
}

function searchEntriesOf({ kind, stem, description, versions }: KindPage): string[] {
  const fields = versions.flatMap(({ name, fields }) =>
    flatten(fields).map(({ path, description }) => [
      path,
      `${kind} ${name}`,
      `${stem}.html#${anchorOf(name, path)}`,
      summaryOf(description),
    ]),
  );
  return [[kind, "kind", `${stem}.html`, summaryOf(description)], ...fields].map((entry) => JSON.stringify(entry));
}

function document(stem: string, title: string, outline: Content, body: Content): ReferenceFile {
  const page = html`<!doctype html>
<!-- ${GENERATED_NOTICE} -->
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="stylesheet" href="reference.css">
<script defer src="search-index.js"></script>
<script defer src="reference.js"></script>
</head>
<body>
<header>
<a href="index.html">API reference</a>
<input id="search" type="search" placeholder="Search fields (press /)" aria-label="Search fields" autocomplete="off">
<ol id="results" aria-live="polite" hidden></ol>
</header>
<nav aria-label="Fields">${outline}</nav>
<main>
<h1>${title}</h1>
${body}
</main>
</body>
</html>
`;
  return { name: `${stem}.html`, text: page.source };
}

function indexOf(pages: readonly KindPage[]): Markup {
  const rows = pages.map(
    ({ stem, kind, group, description }) =>
      html`<tr><td><a href="${stem}.html">${kind}</a></td><td>${group}</td><td>${summaryOf(description)}</td></tr>\n`,
  );
  return html`<table>\n<tr><th>Kind</th><th>Group</th><th>Description</th></tr>\n${rows}</table>`;
}

function outlineOf({ versions }: KindPage): Markup[] {
  const branch = (version: string, label: string, path: string, fields: FieldEntry[], depth: number): Markup => {
    const link = html`<a href="#${anchorOf(version, path)}">${label}</a>`;
    if (fields.length === 0) return link;
    const inner = fields.map((field) => branch(version, field.name, field.path, field.fields, depth + 1));
    return html`<details${depth < 2 && html` open`}><summary>${link}</summary>${inner}</details>\n`;
  };
  return versions.map(({ name, fields }) => branch(name, name, "", fields, 0));
}

function kindOf({ description, facts, versions }: KindPage): Markup {
  return html`${descriptionOf(description)}${factList(facts)}${versions.map(versionOf)}`;
}

function versionOf({ name, facts, example, fields }: VersionSection): Markup {
  return html`<h2 id="${anchorOf(name)}"><a href="#${anchorOf(name)}">${name}</a></h2>
${factList(facts)}${example && html`<p>The smallest valid object:</p>\n<pre>${example}</pre>\n`}${fields.map((field) => fieldOf(name, field))}`;
}

function fieldOf(version: string, field: FieldEntry): Markup {
  const { path, name, type, typeUrl, description, facts, fields } = field;
  const anchor = anchorOf(version, path);
  const marks = marksOf(field).map((mark) => html` <span class="mark">${mark}</span>`);
  return html`<section id="${anchor}">
<h3><a href="#${anchor}"><span class="parents">${path.slice(0, -name.length)}</span>${name}</a></h3>
<p class="type">${typeUrl ? html`<a href="${typeUrl}">${type}</a>` : type}${marks}</p>
${descriptionOf(description)}${factList(facts)}${fields.map((inner) => fieldOf(version, inner))}</section>
`;
}

const descriptionOf = (description: string) => description && html`<p class="description">${description}</p>\n`;

function factList(facts: readonly Fact[]): Content {
  const words = (phrase: Phrase) =>
    phrase.map((part) => (typeof part === "string" ? part : html`<code>${part.code}</code>`));
  const rows = facts.map(
    ({ label, phrase, availability }) =>
      html`<dt>${label}</dt><dd>${words(phrase)}${availability && html` <span class="mark">${availability}</span>`}</dd>\n`,
  );
  return rows.length > 0 && html`<dl>\n${rows}</dl>\n`;
}
