import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { stringifyJson } from "../core/index.js";
import { createConversionHandler } from "./conversion-handler.js";
import { lamp, lampWith } from "./lamp.fixture.js";

const handler = createConversionHandler([lampWith()]);
const head = { apiVersion: "apiextensions.k8s.io/v1", kind: "ConversionReview" };
const reviewOf = (...objects) => ({ ...head, request: { uid: "u", desiredAPIVersion: "example.com/v2", objects } });

const server = createServer(async (request, response) => {
  if (request.url === "/parsed") request.body = await json(request);
  await handler(request, response);
});
beforeAll(() => once(server.listen(0, "127.0.0.1"), "listening"));
afterAll(() => server.close());
const send = (path, init) => fetch(`http://127.0.0.1:${server.address().port}${path}`, { method: "POST", ...init });

it("converts each object, from whichever version it is in", () => {
  expect(handler.review(reviewOf(lamp("v1", { watts: 1 }), lamp("v3", { load: 3 })))).toEqual({
    ...head,
    response: {
      uid: "u",
      result: { status: "Success" },
      convertedObjects: [lamp("v2", { power: 1 }), lamp("v2", { power: 3 })],
    },
  });
});

it.each([
  [lamp("v1", undefined, { namespace: "n" }), /^n\/desk: converting v1 to v2: /],
  [{ ...lamp("v1", {}), kind: "Fan" }, /converts Lamp.example.com, and not Fan.example.com/],
])("answers with a failure that names the cause (%#)", (object, message) => {
  const result = { status: "Failure", message: expect.stringMatching(message) };
  expect(handler.review(reviewOf(lamp("v1", {}), object)).response).toEqual({ uid: "u", result });
});

it("keeps every digit of an int64", async () => {
  const response = await send("/", { body: stringifyJson(reviewOf(lamp("v1", { watts: 9007199254740993n }))) });
  expect(await response.text()).toContain('"power":9007199254740993');
});

it("takes a body that a framework has parsed", async () => {
  const response = await send("/parsed", { body: JSON.stringify(reviewOf(lamp("v1", { watts: 1 }))) });
  expect((await response.json()).response.convertedObjects).toEqual([lamp("v2", { power: 1 })]);
});

it.each([
  [{ method: "GET" }, 405],
  [{ body: "{" }, 400],
  [{ body: JSON.stringify(reviewOf(null)) }, 400],
])("turns away %j", async (init, status) => {
  expect((await send("/", init)).status).toBe(status);
});
