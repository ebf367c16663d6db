import { createValidator } from "../index.js";
import { matchers } from "./matchers.js";
import { widgetCrd } from "./widgets.fixture.js";

expect.extend(matchers);

const validator = createValidator(widgetCrd());
const create = (size) =>
  validator.create({ apiVersion: "example.test/v1", kind: "Widget", metadata: { name: "a" }, spec: { size } });

test("toBeAccepted shows the server's message", () => {
  expect(create(1)).toBeAccepted();
  expect(create(0)).not.toBeAccepted();
  expect(() => expect(create(0)).toBeAccepted()).toThrow(/to be accepted\nIt was rejected with: .*spec.size/);
});

test("toBeRejectedWith takes a part of the message or a pattern", () => {
  expect(create(0)).toBeRejectedWith("greater than or equal to 1");
  expect(create(0)).toBeRejectedWith(/spec\.size: Invalid value: \d/);
  expect(create(0)).not.toBeRejectedWith("colour");
  expect(() => expect(create(1)).toBeRejectedWith("size")).toThrow("rejected with: size\nIt was accepted");
});

test("misuse fails even under .not", () => {
  expect(() => expect({ kind: "Widget" }).not.toBeAccepted()).toThrow("needs a validator's result");
  expect(() => expect(create(1)).not.toBeRejectedWith("")).toThrow("needs a message");
});
