import { isEmailAddress } from "./email.js";

test.each([
  "ops@example",
  '"night shift"@ example.com',
  "ops@[10.0.0.1]",
  "ops@example.com (on (call\\)) now)",
  'Dr. "O" (ops) Team <ops@example.com> (a) (b)',
  "Ops =?koi8-r?q?x?= <ops@example.com>",
  "rota: ops@example.com;",
])("%s is an address", (text) => {
  expect(isEmailAddress(text)).toBe(true);
});

test.each([
  "ops",
  "ops @example.com",
  "ops..team@example.com",
  '""@example.com',
  "ops@[10.0.0]",
  "ops@example.com (open",
  "ops@example.com (=?koi8-r?q?x?=)",
  "=?koi8-r?q?x?= <ops@example.com>",
  "(ops) Team <ops@example.com>",
  "<ops@example.com >",
  "rota:;",
  "rota: a@example.com, b@example.com;",
])("%s is no address", (text) => {
  expect(isEmailAddress(text)).toBe(false);
});
