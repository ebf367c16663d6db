import { parseOpenApiDate, parseOpenApiDateTime, parseRfc3339 } from "./time.js";

test("a time keeps its nanoseconds and its offset", () => {
  expect(parseRfc3339("1970-01-01T1:00:01,0000000059+01:00")).toEqual({
    epochNanos: 1_000_000_005n,
    offsetSeconds: 3600,
  });
  expect(parseOpenApiDate("0001-01-01").epochNanos).toBe(-62_135_596_800_000_000_000n);
});

test("only a date-time field may leave out the zone", () => {
  expect(parseOpenApiDateTime("1970-01-01T00:00:02").epochNanos).toBe(2_000_000_000n);
  expect(parseRfc3339("1970-01-01T00:00:02").error).toMatch(/cannot parse "" as "Z07:00"$/);
});

test.each([
  ["2021-02-29T00:00:00Z", ": day out of range"],
  ["2021-01-01T00:00:00+25:00", ": time zone offset hour out of range"],
  ["2021-01-01T00:00:00Z!", ': extra text: "!"'],
  ["2021-01-01t00:00:00Z", ' as "2006-01-02T15:04:05Z07:00": cannot parse "t00:00:00Z" as "T"'],
])("refuses %s", (text, cause) => {
  expect(parseRfc3339(text)).toEqual({ error: `parsing time "${text}"${cause}` });
});
