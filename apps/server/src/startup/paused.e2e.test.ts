import { setTimeout as sleep } from "node:timers/promises";
import { echoing, milliseconds, sequence, unique, waitingFor } from "@signalbox/testing";
import { onEachDatabase } from "@signalbox/testing/databases";
import { expect, test } from "vitest";

await onEachDatabase((server) => {
  const { client, options } = server;

  test("a paused server shows everything, moves nothing, and goes on where it stood when it is started again", async () => {
    const signal = unique("S");
    const old = await server.startRun(echoing());
    const parked = await server.startRun(waitingFor(signal), { key: "k" });
    const hook = {
      format: 1,
      name: "Hook",
      nodes: [{ id: "hook", type: "webhook", config: { path: "in" } }],
      edges: [],
    };
    await server.publish(hook);
    const timed = await server.startRun(sequence({ pause: { type: "delay", duration: milliseconds(1500) } }));
    await server.kill();
    const usual = options.args ?? [];
    options.args = [...usual, "--paused"];
    await server.start();
    await client.request("PUT /api/settings/retention", {
      body: { runs: { value: 1, unit: "seconds" }, firings: null },
    });

    const changes = {
      "/api/emit": { signal, key: "k" },
      [`/api/pipelines/${old.pipeline}/runs`]: {},
      [`/api/pipelines/${old.pipeline}/publish`]: {},
      [`/api/runs/${parked.runId}/signal`]: { signal },
      [`/api/runs/${parked.runId}/cancel`]: {},
      "/api/bulk/cancel": { all: true },
      "/api/bulk/erase": { all: true },
      "/hooks/in": {},
    };
    for (const [path, body] of Object.entries(changes)) {
      const headers = { "content-type": "application/json" };
      const reply = await server.fetch(path, { method: "POST", headers, body: JSON.stringify(body) });
      expect([path, reply.status, (await reply.json()).code]).toEqual([path, 503, "paused"]);
    }
    expect(await client.request("GET /api/health")).toEqual({ status: "ok", paused: true });
    expect(await client.request("POST /api/pipelines/:id/replay", { params: { id: old.pipeline } })).toMatchObject({
      same: 1,
    });
    await sleep(Date.parse(timed.waits[0].deadline) + 300 - Date.now());
    const statuses = await Promise.all([old, parked, timed].map(async ({ runId }) => (await client.run(runId)).status));
    expect(statuses).toEqual(["completed", "waiting", "waiting"]);

    await client.request("PUT /api/settings/retention", { body: { runs: null, firings: null } });
    options.args = usual;
    await server.restart();
    expect(await server.output(timed.runId)).toBeNull();
  });
});
