import { HELD, MAPS, POTS, pot, potCrd, RELEASE, start } from "./server.fixture.js";

describe("writes", () => {
  test("a create is stamped, and a second one is refused", async () => {
    const { post } = await start();
    const { code, body } = await post(POTS, pot("a"));
    expect(code).toBe(201);
    expect(body.metadata).toMatchObject({
      namespace: "default",
      generation: 1,
      uid: expect.any(String),
      resourceVersion: expect.any(String),
    });
    expect((await post(POTS, pot("a"))).body).toMatchObject({
      code: 409,
      reason: "AlreadyExists",
      message: 'pots.example.com "a" already exists',
    });
  });

  test("generated names differ", async () => {
    const { post, names } = await start();
    for (const _ of [1, 2]) await post(POTS, pot(undefined, {}, { generateName: "a-" }));
    expect(await names(POTS)).toEqual([expect.stringMatching(/^a-\w{5}$/), expect.stringMatching(/^a-\w{5}$/)]);
  });

  test("only a change gets a new resourceVersion, and an old one is a conflict", async () => {
    const { post, patch, send } = await start();
    const { body: first } = await post(POTS, pot("a", { size: 1 }));
    expect((await patch(`${POTS}/a`, { spec: { size: 1 } })).body).toEqual(first);
    const { body: second } = await patch(`${POTS}/a`, { spec: { size: 2 } });
    expect(Number(second.metadata.resourceVersion)).toBeGreaterThan(Number(first.metadata.resourceVersion));
    expect((await send("PUT", `${POTS}/a`, first)).body).toMatchObject({ code: 409, reason: "Conflict" });
  });

  test("a dry run of each verb leaves all as it was", async () => {
    const { post, patch, send, remove, get } = await start();
    const { body } = await post(POTS, pot("a"));
    const before = await get(POTS);
    const answers = [
      await post(`${POTS}?dryRun=All`, pot("b")),
      await send("PUT", `${POTS}/a?dryRun=All`, { ...body, spec: { size: 1 } }),
      await patch(`${POTS}/a?dryRun=All`, { spec: { size: 2 } }),
      await send("PATCH", `${POTS}/c?dryRun=All&fieldManager=m`, pot("c"), {
        "content-type": "application/apply-patch+yaml",
      }),
      await remove(`${POTS}/a?dryRun=All`),
      await remove(`${POTS}/a`, { dryRun: ["All"], propagationPolicy: "Foreground" }),
      await remove(`${POTS}?dryRun=All`),
    ];
    expect(answers.map(({ code }) => code)).toEqual([201, 200, 200, 201, 200, 200, 200]);
    expect((await get(POTS)).body).toEqual(before.body);
  });

  test("an object that a version cannot read is not deleted in it, and a dry run there takes its name for free", async () => {
    const open = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
    const withSpec = (spec) => ({ openAPIV3Schema: { type: "object", properties: { spec } } });
    const versions = [
      {
        name: "v1",
        served: true,
        storage: false,
        schema: withSpec({ ...open, "x-kubernetes-embedded-resource": true }),
      },
      { name: "v2", served: true, storage: true, schema: withSpec(open) },
    ];
    const { post, remove } = await start({ crds: [{ ...potCrd, spec: { ...potCrd.spec, versions } }] });
    await post(POTS.replace("v1", "v2"), { ...pot("a", { kind: false }), apiVersion: "example.com/v2" });
    const namesake = pot("a", { apiVersion: "v1", kind: "Seed" });
    const answers = [await remove(`${POTS}/a`), await post(`${POTS}?dryRun=All`, namesake), await post(POTS, namesake)];
    expect(answers.map(({ code }) => code)).toEqual([500, 201, 409]);
  });

  test("warnings reach the client as UTF-8", async () => {
    const { post } = await start();
    const { headers } = await post(POTS, pot("a", { größe: 1 }));
    expect(Buffer.from(headers.get("warning"), "latin1").toString()).toBe('299 - "unknown field \\"spec.größe\\""');
  });

  test("YAML goes in and comes out", async () => {
    const { send, get } = await start();
    const yaml = "apiVersion: example.com/v1\nkind: Pot\nmetadata: {name: a}\nspec: {size: 3}\n";
    await send("POST", POTS, yaml, { "content-type": "application/yaml" });
    expect((await get(`${POTS}/a`, "application/yaml")).text).toContain("spec:\n  size: 3\n");
  });
});

describe("deletes", () => {
  test("an object stays until its last finalizer goes", async () => {
    const { post, patch, remove, get } = await start();
    await post(POTS, pot("a", {}, HELD));
    expect((await remove(`${POTS}/a`)).body.metadata).toMatchObject({
      deletionTimestamp: expect.any(String),
      generation: 2,
    });
    expect((await get(`${POTS}/a`)).code).toBe(200);
    await patch(`${POTS}/a`, RELEASE);
    expect((await get(`${POTS}/a`)).code).toBe(404);
  });

  test.each([{ uid: "other" }, { resourceVersion: "1" }])(
    "the precondition %j keeps the object",
    async (preconditions) => {
      const { post, remove, names } = await start();
      await post(POTS, pot("a"));
      expect((await remove(`${POTS}/a`, { preconditions })).code).toBe(409);
      expect(await names(POTS)).toEqual(["a"]);
    },
  );

  test("a collection is deleted by selector", async () => {
    const { post, remove, names } = await start();
    for (const size of [1, 2]) await post(POTS, pot(`p${size}`, { size }));
    await remove(`${POTS}?fieldSelector=spec.size=1`);
    expect(await names(POTS)).toEqual(["p2"]);
  });
});

describe("lists", () => {
  test("later pages show the collection as it was at the first", async () => {
    const { post, remove, get, names } = await start();
    for (const name of ["c", "a", "b"]) await post(POTS, pot(name));
    const { metadata } = (await get(`${POTS}?limit=1`)).body;
    await remove(`${POTS}/b`);
    await post(POTS, pot("d"));
    expect(metadata.remainingItemCount).toBe(2);
    expect(await names(`${POTS}?continue=${metadata.continue}`)).toEqual(["b", "c"]);
    expect((await get(`${POTS}?continue=nonsense`)).code).toBe(400);
  });

  test("a token and a version expire after a thousand changes", async () => {
    const { post, patch, get, names, watch } = await start();
    for (const name of ["a", "b"]) await post(MAPS, { metadata: { name } });
    const { metadata } = (await get(`${MAPS}?limit=1`)).body;
    for (let count = 0; count <= 1000; count++) await patch(`${MAPS}/a`, { data: { count: String(count) } });

    const { body } = await get(`${MAPS}?continue=${metadata.continue}`);
    expect(body).toMatchObject({ code: 410, reason: "Expired" });
    expect(await names(`${MAPS}?continue=${body.metadata.continue}`)).toEqual(["b"]);
    expect((await get(`${MAPS}?resourceVersion=${metadata.resourceVersion}&resourceVersionMatch=Exact`)).code).toBe(
      410,
    );
    const events = await watch(MAPS, `resourceVersion=${metadata.resourceVersion}`);
    expect(await events()).toMatchObject([{ type: "ERROR", object: { code: 410 } }]);
  }, 60_000);

  test("a table has the printer columns", async () => {
    const { post, get } = await start();
    await post(POTS, pot("a", { size: 3 }));
    const { body } = await get(POTS, "application/json;as=Table;v=v1;g=meta.k8s.io");
    expect(body).toMatchObject({
      columnDefinitions: [{ name: "Name" }, { name: "Size" }],
      rows: [{ cells: ["a", 3] }],
    });
  });
});

describe("watches", () => {
  const summary = (events) => events.map(({ type, object }) => `${type} ${object.metadata.name}`);

  test("an object that enters or leaves a selector is added or deleted", async () => {
    const { post, patch, watch, stop } = await start();
    await post(POTS, pot("a", { size: 1 }));
    const events = await watch(POTS, "fieldSelector=spec.size!=2");
    for (const size of [3, 3, 2, 1]) await patch(`${POTS}/a`, { spec: { size } });
    await stop();
    expect(summary(await events())).toEqual(["ADDED a", "MODIFIED a", "DELETED a", "ADDED a"]);
  });

  test("a watch from a version gets what happened since, in its namespace", async () => {
    const { post, remove, watch, stop } = await start();
    const { body } = await post(POTS, pot("a"));
    await post(POTS.replace("default", "kube-system"), pot("elsewhere"));
    await remove(`${POTS}/a`);
    const events = await watch(POTS, `resourceVersion=${body.metadata.resourceVersion}`);
    await stop();
    expect(summary(await events())).toEqual(["DELETED a"]);
  });

  test("a bookmark marks the end of the initial events, and the timeout ends the watch", async () => {
    const { post, watch } = await start();
    const { resourceVersion } = (await post(POTS, pot("a"))).body.metadata;
    const query = "sendInitialEvents=true&resourceVersionMatch=NotOlderThan&allowWatchBookmarks=true&timeoutSeconds=1";
    const metadata = { resourceVersion, annotations: { "k8s.io/initial-events-end": "true" } };
    expect(await (await watch(POTS, query))()).toMatchObject([
      { type: "ADDED" },
      { type: "BOOKMARK", object: { kind: "Pot", metadata } },
    ]);
  });
});
