import { decodeBase64 } from "./base64.js";

test("decodes either alphabet, across line breaks", () => {
  expect(decodeBase64("+/\n8=\n")).toEqual(Uint8Array.of(0xfb, 0xff));
  expect(decodeBase64("-_8=", "url")).toEqual(Uint8Array.of(0xfb, 0xff));
});

test.each([
  ["AA+/", 2],
  ["AAAAAA", 4],
  ["AA=", 3],
  ["AA==A", 4],
])("names the byte at which %j goes wrong", (text, offset) => {
  expect(decodeBase64(text, "url")).toEqual({ error: `illegal base64 data at input byte ${offset}` });
});
