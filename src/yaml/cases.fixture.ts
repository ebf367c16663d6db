/** What kubectl makes of `v: <text>`. test/cluster/kubectl-yaml.test.ts asks kubectl itself. */
export const READ_AS: [text: string, value: unknown][] = [
  ["[y, Yes, ON, n, No, OFF, yEs]", [true, true, true, false, false, false, "yEs"]],
  ["[~, Null, nULL, '']", [null, null, "nULL", ""]],
  ["[0777, 0o17, 08, 0X1F, -0x1f, 0b101, 1_000, 1__0, +1]", [511, 15, 8, 31, -31, 5, 1000, 10, 1]],
  ["[1e3, 1.0, 1., .5, -.5, 09.5, -0.0, 1e-999]", [1000, 1, 1, 0.5, -0.5, 9.5, 0, 0]],
  [
    "[1:30, 2021-03-04, 1e999, _1, ._5, 0x, 0o8, =, <<]",
    ["1:30", "2021-03-04", "1e999", "_1", "._5", "0x", "0o8", "=", "<<"],
  ],
  ["[9007199254740993, -9223372036854775808, 1e18]", [9007199254740993n, -(2n ** 63n), 10n ** 18n]],
  ["[9223372036854775808, 1e21]", [2 ** 63, 1e21]],
  [
    "{on: a, 0x10: b, 1.10: c, 1e6: d, 3.14159265: e}",
    { true: "a", 16: "b", "1.1": "c", "1e+06": "d", "3.1415927": "e" },
  ],
  ["{a: 1, a: 2}", { a: 2 }],
  ["{__proto__: {a: 1}}", JSON.parse('{"__proto__": {"a": 1}}')],
  ["[&base {x: 1}, {x: 2, <<: *base}, {<<: *base, x: 2}]", [{ x: 1 }, { x: 1 }, { x: 2 }]],
  ["{<<: [{a: 1}, {a: 2, b: 2}], '<<': c}", { a: 1, b: 2, "<<": "c" }],
  ["\n- &word no\n- *word\n-\n- [a: 1]", [false, false, null, [{ a: 1 }]]],
  ['[!!binary aGk=, !custom 12, !!str 1, !!int "1", !!float 1]', ["hi", "12", "1", 1, 1]],
  ["!!str\n  12", "12"],
  ["\n- a:\n    -\n- b:\n  - # none\n- -\n-", [{ a: [null] }, { b: [null] }, [null], null]],
  ["\n- |\n  -\n  - #\n- 'a\n  -\n  b'\n- a\n  -", ["-\n- #\n", "a - b", "a -"]],
  ["[\n  a\n]", ["a"]],
  ["[cat, -]", ["cat", "-"]],
  ["{a:, b: 1}", { "a:": null, b: 1 }],
  [`["it\\'s", 'a\\''b', "\\\\'", "[-]"]`, ["it's", "a\\'b", "\\'", "[-]"]],
  ["https://example.com/?a=1", "https://example.com/?a=1"],
  ["\t[\n\ta,\tb\n]\t# tabs", ["a", "b"]],
  ["|\n  all:\n  \tmake\n", "all:\n\tmake\n"],
  ["a\n  \t\n", "a"],
];

/** What kubectl refuses after `v: `, with our words for it. */
export const REFUSED: [text: string, reason: string][] = [
  [".inf", "JSON cannot hold"],
  [".NaN", "JSON cannot hold"],
  ["\n  ~: 1", "key cannot be null"],
  ["\n  ?\n", "key cannot be null"],
  ["\n  ? [a]", "sequence cannot be a key"],
  ["{null}", "key cannot be null"],
  ["{{ .Values.name }}", "template"],
  ["{[a]: 1}", "sequence cannot be a key"],
  ["{<<: 1}", "needs a mapping"],
  ["&self [*self]", "alias to itself"],
  ["*missing", "unidentified alias"],
  ["&a.b 1", "may hold only"],
  ["!!int 1.5", "is not a !!int"],
  ["!!binary a", "is not a !!binary"],
  ['"\\/"', "escape \\/"],
  ['"\\ud83d\\ude00"', "escape \\ud83d"],
  ["[https://example.com/?a=1]", "must be quoted"],
  ["1\n\t\nw: 2", "tab"],
  ['"a"\n  \t# comment', "tab"],
  ["\n-\ta", "tab"],
  ["|\n  a\n\t\nw: 1", "tab"],
  ["1 # \u001b", "U+001B"],
  ["1\n--- w: 2", "separator"],
];

/** Strings that a careless writer leaves bare, or breaks. */
export const AWKWARD_STRINGS = [
  ..."no|Y|on|~||0o17|0X1F|1_000|08|1e3|.5|1:30|2021-03-04|<<|---|--- a|...|-|- a|a: b|a #b|?|=|@|.inf|é😀".split("|"),
  ...[" a", "a ", "a\n", "a\n\n", "\n a", "a\n---\nb", "\ta\nb", "a\r\nb", "a\u2028b", "\u0085", "\u001b", "\uFEFF"],
];
