import type { Json } from "../../src/core/json.js";

const DIGEST = "5e".repeat(32);

/** Strings near the edges of the formats and rules that CRDs commonly use. */
export const STRINGS = [
  ...[
    "",
    " ",
    "a",
    "b",
    "A",
    "ab",
    "abc",
    "web-1",
    "Web_1",
    "-a",
    "a.",
    "a.b",
    "*.a.b",
    "a/b",
    "a b",
    "a\nb",
    "x".repeat(64),
  ],
  ...["é", "日本", "😀😀", '"<&>\\', "\u0007", "\b\f", "\u2028", "0", "7", "-1", "1.5", "30%", "true", "null"],
  ...["10.0.0.1", "10.0.0.0/8", "010.0.0.1", "::1", "fe80::/10", "::ffff:1.2.3.4", "00:1b:44:11:3a:b7"],
  ...["1s", "90m", "1h30m", "2d", "1.5Gi", "250m", "1e3", "1.2.3", "v1.2.3-rc.1", "aGk=", "aGk", "-_8="],
  ...["2024-02-29", "2023-02-29", "2024-05-06T07:08:09Z", "2024-05-06t07:08:09.5+02:00", "2024-05-06T07:08:09"],
  ...["https://example.com/a?b=c", "http://[::1]:80", "/var/lib", "me@example.com", "example.com"],
  ...["123e4567-e89b-42d3-a456-426614174000", `example.com/os/base@sha256:${DIGEST}`, "example.com/os/base:4"],
];

export const INTEGERS = [
  0,
  1,
  2,
  3,
  5,
  10,
  65,
  -1,
  -7,
  100,
  65536,
  2 ** 31,
  2n ** 53n + 1n,
  2n ** 63n - 1n,
  -(2n ** 63n),
];
export const FLOATS = [0.5, 1.5, -2.5, 0.1, 0.3, 1.0000000001, 1e-7, 123456789.5, 1e21, -1e30];
export const KEYS = ["a", "b", "c.d", "e-f", "a/b", "", "kind", "metadata", "__proto__", "constructor", "ü", "x\ty"];

/** Values of every type, for places that want another. */
export const JUNK: Json[] = [
  null,
  null,
  true,
  0,
  -3,
  2.5,
  1e21,
  "",
  "junk",
  [],
  [null],
  ["a", "a"],
  [{ a: 1 }],
  {},
  { a: null },
  { a: { b: [1.5] } },
];
