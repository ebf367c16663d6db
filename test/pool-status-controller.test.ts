import { type ApiServer, startApiServer } from "crdbox/server";
import { Connection } from "../src/client/index.js";
import { explainPools } from "../src/commands/pools/index.js";
import { GATES_BY_POOL, growAndUpdate, installCrds, withController } from "./pool-status-controller.fixture.js";

let server: ApiServer;
beforeAll(async () => {
  server = await startApiServer();
  await installCrds(server);
});
afterAll(() => server.stop());

test.each(Object.keys(GATES_BY_POOL))("the example follows the pool %s as it grows and updates", (name) =>
  withController(server, name, growAndUpdate),
);

test("pools explains a live cluster while the example works on it, and only reads", () =>
  withController(server, "edge", async (simulation) => {
    const explained = async (unavailable) => {
      const read = ({ metadata, status }) => [
        status?.observedGeneration === metadata.generation,
        status?.machineCount,
        status?.unavailableMachineCount,
      ];
      await simulation.reaches(read, [true, 2, unavailable]);
      return (await explainPools({ kubeconfig: server })).pools.find(({ name }) => name === "edge");
    };
    const reasonsOf = ({ state, explanations }) => [state, ...explanations.map(({ reason }) => reason)];
    await Promise.all([simulation.join(0), simulation.join(1)]);
    await simulation.nodes.patch("edge-1", { spec: { unschedulable: true } });
    await simulation.pools.patch("edge", { spec: { configuration: { name: "b" } } });
    expect(reasonsOf(await explained(1))).toEqual(["Blocked", "NodeCordoned"]);

    await simulation.nodes.patch("edge-1", { spec: { unschedulable: null } });
    expect(reasonsOf(await explained(0))).toEqual(["Updating", "NodesDue"]);

    await simulation.startNextBatch();
    expect((await explained(1)).nodes.map(({ phase }) => phase)).toEqual(["UpdatePrepared", "Waiting"]);

    const opened = jest.spyOn(Connection.prototype, "open");
    await explainPools({ kubeconfig: server });
    expect(new Set(opened.mock.calls.map(([{ method = "GET" }]) => method))).toEqual(new Set(["GET"]));
    opened.mockRestore();
  }));
