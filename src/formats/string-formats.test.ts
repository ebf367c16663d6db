import { stringFormat } from "./string-formats.js";

const UUID_4 = "0b1c2d3e-4f50-4a6b-9c7d-8e9fa0b1c2d3";

describe.each([
  ["bsonobjectid", ["0123456789abcdefABCDEF01"], ["0123"]],
  ["byte", ["YQ==", "a+/b"], ["", "YQ", "a-_b", "YWJj\nYWJj", "Y==="]],
  ["cidr", ["10.0.0.1/8", "010.0.0.0/08", "::/128"], ["10.0.0.0", "10.0.0.0/33", "fe80::1%a/64"]],
  ["creditcard", ["4111-1111-1111-1111"], ["4111111111111112", "0000000000000000"]],
  ["date", ["2020-02-29", "0000-01-01"], ["1900-02-29", "2020-1-01"]],
  [
    "date-time",
    ["2021-01-01t00:00:00z", "2021-01-01T00:00:00x1+25:00", "2021-01-01T00:00:00ZTx"],
    ["2021-01-01T00:00:00", "2021-01-01T23:59:60Z", "2021-02-30T00:00:00Z"],
  ],
  ["duration", ["0", "1.5h", "3 days", "P1D"], ["", "5", "1y"]],
  [
    "email",
    ["a@b", "Al B <a@b.c>", '"a b"@c', "a@b (Al)", "team: a@b;", "a@[::1]"],
    ["a", "a..b@c", "a@b, c@d", "team:;", "a@b (Al", "=?koi8?q?a?= <a@b>"],
  ],
  ["hexcolor", ["#fff", "A0B1C2"], ["#ffff"]],
  ["hostname", ["a-b", "a-", "é.com", "a$b.com"], ["ab-c", "a.b1", "a_b.com", `${"é".repeat(32)}.com`]],
  ["ipv4", ["1.2.3.4", "01.2.3.004", "::ffff:1.2.3.4"], ["1.2.3", "1.2.3.256", "::1"]],
  ["ipv6", ["::", "::ffff:1.2.3.4"], ["1.2.3.4", "fe80::1%eth0", "00001::"]],
  ["isbn", ["0-8044-2957-X", "978 0 321 75104 1"], ["0-8044-2957-1", "9780321751042"]],
  ["mac", ["00:11:22:33:44:55", "0011.2233.4455.6677"], ["001122334455", "00:11-22:33:44:55"]],
  ["rgbcolor", ["rgb( 0,99, 255)"], ["rgb(0,0,256)", "rgb(00,0,0)"]],
  ["ssn", ["123-45 6789"], ["123456789"]],
  ["uri", ["/path", "mailto:a@b", "*"], ["", "example.com", "http://a b/", "/%zz"]],
  ["uuid", [UUID_4.toUpperCase(), UUID_4.replaceAll("-", "")], [`${UUID_4}\n`]],
  ["uuid4", [UUID_4], [UUID_4.replace("-4a", "-5a"), UUID_4.replace("-9c", "-7c")]],
])("format %s", (name, valid, invalid) => {
  test.each(valid)("takes %j", (text) => expect(stringFormat(name)(text)).toBe(true));
  test.each(invalid)("refuses %j", (text) => expect(stringFormat(name)(text)).toBe(false));
});

test("dashes in a format's name do not count, but case does", () => {
  expect(stringFormat("date--time")("soon")).toBe(false);
  for (const name of ["URI", "int32", "constructor"]) expect(stringFormat(name)).toBeUndefined();
});

test("formats follow the server's version", () => {
  const older = { k8sNameFormats: false, strictUrlHosts: false };
  const newer = { k8sNameFormats: true, strictUrlHosts: true };
  expect(stringFormat("k8s-short-name", older)).toBeUndefined();
  expect(["a-b", "a.b"].map(stringFormat("k8s-short-name", newer))).toEqual([true, false]);
  expect(stringFormat("uri", older)("http://[name]/")).toBe(true);
  expect(stringFormat("uri", newer)("http://[name]/")).toBe(false);
});
