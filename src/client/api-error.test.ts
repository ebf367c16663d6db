import { ApiError, fieldErrorsOf } from "./index.js";

const invalid = (...causes) => JSON.stringify({ reason: "Invalid", message: "it is invalid", details: { causes } });
const cause = (field, message = "Required value") => ({ field, reason: "FieldValueRequired", message });

test.each([
  ["spec.items[10].name", undefined, ["spec", "items", 10, "name"]],
  ["spec.hosts[a.b].port", undefined, ["spec", "hosts", "a.b", "port"]],
  ["spec.hosts.a.b.port", { spec: { hosts: { a: {}, "a.b": {} } } }, ["spec", "hosts", "a.b", "port"]],
  ["spec.ports[80]", { spec: { ports: { 80: "" } } }, ["spec", "ports", "80"]],
  ["spec.[open", undefined, ["spec", "[open"]],
  ["<nil>", undefined, []],
])("the path of %s", (field, sent, path) => {
  expect(new ApiError(422, invalid(cause(field)), sent).errors).toEqual([{ ...cause(field), path }]);
});

test("a repeated cause is listed once, and a 422 without causes still has an error", () => {
  expect(new ApiError(422, invalid(cause("a"), cause("a"), cause("b"))).errors).toHaveLength(2);
  expect(new ApiError(422, invalid()).errors).toEqual([
    { field: "", reason: "Invalid", message: "it is invalid", path: [] },
  ]);
});

test("a reply that is no Status is quoted", () => {
  expect(new ApiError(502, "Bad Gateway\n")).toMatchObject({
    message: "the server answered 502: Bad Gateway",
    reason: "",
    errors: [],
  });
});

test("only a 422 has field errors", () => {
  const body = invalid(cause("a"));
  const errors = [new ApiError(422, body), { code: 422, body }, { code: 409, body }, new Error("no"), undefined];
  expect(errors.map((error) => fieldErrorsOf(error).length)).toEqual([1, 1, 0, 0, 0]);
});
