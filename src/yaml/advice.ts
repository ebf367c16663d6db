/** Marks of the usual causes of a syntax error, which the parser may notice only some lines later. */
const CAUSES: [mark: RegExp, advice: string][] = [
  [/^(?:<{7}|={7}|>{7})(?: |$)/m, "a merge conflict marker"],
  [/^```/m, "a Markdown code fence"],
  [/^[ \t]*\/[/*]/m, 'a comment that does not start with "#"'],
  [/^ *\u00A0|[:-]\u00A0/m, "a no-break space where a plain one belongs"],
  [/^[ -]*\{\{|: \{\{/m, "a {{ template }} that was not rendered"],
];

const LINES_BACK = 3;

/** Adds the likely cause to the parser's reason, if one shows on the error's line or just before it. */
export function explainSyntaxError(reason: string, text: string, offset: number): string {
  const before = text
    .slice(Math.max(0, offset - 1000), offset)
    .split("\n")
    .slice(-LINES_BACK);
  const nearby =
    before.join("\n") +
    text
      .slice(offset, offset + 200)
      .split("\n", 1)
      .join("");
  const advice = CAUSES.find(([mark]) => mark.test(nearby))?.[1];
  return advice ? `${reason} (is it ${advice}?)` : reason;
}
