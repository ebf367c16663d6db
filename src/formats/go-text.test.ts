import { formatFloat } from "../core/index.js";
import { fromByteString, quoteBytes, toByteString } from "./byte-string.js";
import { codePointLength, compareUtf8, quote, utf8Length } from "./go-text.js";

test("quote escapes what is not printable", () => {
  expect(quote('a"\\\n\x00\x7f é😀\u00a0\u{e0001}')).toBe('"a\\"\\\\\\n\\x00\\x7f é😀\\u00a0\\U000e0001"');
});

test.each([
  [999_999, "999999"],
  [1_000_000, "1e+06"],
  [0.0001, "0.0001"],
  [-0.000015, "-1.5e-05"],
  [-0, "-0"],
  [Infinity, "+Inf"],
])("formatFloat(%d) is %s", (value, text) => {
  expect(formatFloat(value)).toBe(text);
});

test("lengths and order go by code point and byte, not by UTF-16 unit", () => {
  expect([codePointLength("aé😀"), utf8Length("aé😀")]).toEqual([3, 7]);
  expect(["😀", "\uffff", "ab", "a"].sort(compareUtf8)).toEqual(["a", "ab", "\uffff", "😀"]);
});

test("a character cut in two shows as its bytes", () => {
  const cut = toByteString("é😀").slice(0, 4);
  expect(quoteBytes(cut)).toBe('"é\\xf0\\x9f"');
  expect(fromByteString(cut)).toBe("é\ufffd\ufffd");
});
