import { parseGoDuration, parseOpenApiDuration } from "./duration.js";

test.each([
  ["-1.5h30m", -7_200_000_000_000n],
  [".5µs", 500n],
  ["+0", 0n],
  ["-9223372036854775808ns", -(2n ** 63n)],
  ["9223372036854775808ns", undefined],
  ["1d", undefined],
  ["1", undefined],
  ["", undefined],
])("parseGoDuration(%j)", (text, nanos) => {
  expect(parseGoDuration(text)).toBe(nanos);
});

test.each([
  ["1w 2 Days", 9n * 86_400_000_000_000n],
  ["-1.5d", 5n * 86_400_000_000_000n],
  ["1y 3 millis", 3_000_000n],
  ["1y", undefined],
])("parseOpenApiDuration(%j)", (text, nanos) => {
  expect(parseOpenApiDuration(text)).toBe(nanos);
});
