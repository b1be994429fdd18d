import { graph, milliseconds, ONE_DAY, sequence } from "@signalbox/testing";
import { journalOf } from "@signalbox/testing/attempt";
import { expect, test } from "vitest";
import { onEachStore } from "./testing/stores.ts";

const PATIENT = { timeout: ONE_DAY, continueOnTimeout: true };
const LARGE = "x".repeat(2000);
const TORN = `'{"torn'`;

/** It is parked inside an iteration, and will need a value that is stored apart. */
const parkedInLoop = sequence(
  { loop: { type: "for-each", items: [1] }, done: { type: "finish", output: "{{ start.payload.note }}" } },
  "loop:each -> hold",
);
parkedInLoop.nodes.push({
  id: "hold",
  type: "long-wait",
  config: { signal: "Go", key: "{{ start.payload.key }}", ...PATIENT },
});

const setRun = (assignment) => (id) => `update runs set ${assignment} where id = '${id}'`;
const partsOf = (id) => `where id like '${id}-%'`;
const DAMAGES = {
  "a state that is cut short": setRun("state = substr(state, 1, 30)"),
  "a state of another shape": setRun("state = '[]'"),
  "no state": setRun("state = null"),
  "a torn body": setRun(`body = ${TORN}`),
  "a body of another shape": setRun("body = 'null'"),
  "a version that does not exist": setRun("version = 9"),
  "a torn wait": (id) => `update waits set body = ${TORN} ${partsOf(id)}`,
  "a wait of another shape": (id) => `update waits set body = 'null' ${partsOf(id)}`,
  "a torn iteration": (id) => `update frames set body = ${TORN} ${partsOf(id)}`,
  "an iteration that is gone": (id) => `delete from frames ${partsOf(id)}`,
  "a torn value": (id) => `update blobs set body = ${TORN} ${partsOf(id)}`,
  "a value that is gone": (id) => `delete from blobs ${partsOf(id)}`,
};

const WAKINGS = {
  emit: ({ client }, key) => client.emit("Go", { key }),
  answer: ({ client }, _, runIds) => Promise.all(runIds.map((id) => client.answer(id, { signal: "Go" }))),
  timeout: () => {},
};

await onEachStore(({ serve, execute }) => {
  test("a run whose stored state is damaged fails alone, whatever wakes it", async () => {
    const server = await serve();
    const pipeline = await server.publish(parkedInLoop);
    const cases = [];
    for (const [damage, statement] of Object.entries(DAMAGES)) {
      for (const waking of Object.keys(WAKINGS)) {
        const key = `${damage}, ${waking}`;
        const start = async () => (await server.client.start(pipeline, { payload: { key, note: LARGE } })).runId;
        const runIds = [await start(), await start(), await start()];
        const overdue = waking === "timeout" ? runIds.map((id) => `update waits set due_at = 1 ${partsOf(id)}`) : [];
        cases.push({ key, waking, runIds, statements: [statement(runIds[1]), ...overdue] });
      }
    }
    await server.kill();
    await execute(server, cases.flatMap(({ statements }) => statements).join(";"));
    await server.start();

    await Promise.all(cases.map(({ key, waking, runIds }) => WAKINGS[waking](server, key, runIds)));
    const outcomes = async () => {
      const runs = await server.client.list("GET /api/runs", { query: { pipeline } });
      const byId = new Map(runs.map(({ runId, status, error }) => [runId, error?.code ?? status]));
      return cases.map(({ key, runIds }) => `${key}: ${runIds.map((id) => byId.get(id))}`);
    };
    await expect.poll(outcomes).toEqual(cases.map(({ key }) => `${key}: completed,damaged-run,completed`));
    for (const { runIds } of cases) {
      expect(await server.output(runIds[2])).toBe(LARGE);
      expect(server.log).toContain(runIds[1]);
      expect((await journalOf(server, runIds[1])).at(-1)).toMatchObject({ kind: "ended", status: "failed" });
    }
    expect((await server.client.request("GET /api/inbox")).items).toEqual([]);
  });

  test("a damaged saved signal or schedule holds up no timer and no list", async () => {
    const server = await serve();
    const { client } = server;
    const pipeline = await server.publish(parkedInLoop);
    await server.publish(graph({ yearly: { type: "schedule", cron: "0 0 1 1 *", timezone: "UTC" } }));
    for (const key of ["expired", "kept"]) await client.emit("Go", { key });
    await server.kill();
    await execute(
      server,
      `update saved set body = ${TORN}; update saved set due_at = 1 where key like '%expired%';
       update work set body = ${TORN}, due_at = 1`,
    );
    await server.start();

    const delayed = await server.startRun(sequence({ pause: { type: "delay", duration: milliseconds(1) } }));
    expect((await client.run(delayed.runId, { wait: 15_000 })).status).toBe("completed");
    expect(server.log).toMatch(/saved signal \w+ cannot be read/);
    expect(server.log).toMatch(/schedule .* cannot be read/);
    // The run that meets it is not to blame.
    const { runId, status } = await client.start(pipeline, { payload: { key: "kept", note: "whole" } });
    expect(status).toBe("waiting");
    await client.emit("Go", { key: "kept" });
    expect(await server.output(runId)).toBe("whole");
    expect(await client.list("GET /api/saved-signals")).toEqual([]);
  });
});
