import { existsSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { echoing, graph, ONE_DAY, sequence, unique, waitingFor } from "@signalbox/testing";
import { onEachDatabase } from "@signalbox/testing/databases";
import { expect, test } from "vitest";

const mark = { type: "tag", tags: { customer: "{{ start.payload.customer }}" } };

await onEachDatabase((server) => {
  const { client } = server;
  const onSqlite = !server.options.args;
  const erase = (body) => client.request("POST /api/bulk/erase", { body });
  const found = async (query) => (await client.list("GET /api/runs", { query })).map(({ runId }) => runId);
  const filesHold = (text) =>
    readdirSync(server.data).some((name) => readFileSync(join(server.data, name)).includes(text));
  const ended = async (run) => client.run((await run).runId, { wait: 20_000 });

  test("a run is found by every value that its tags have had, and no term outlasts it", async () => {
    const [first, second, third] = [unique("a"), unique("b"), unique("c")];
    const file = sequence({
      mark,
      again: { type: "tag", tags: { customer: "{{ start.payload.second }}", items: ["{{ start.payload.third }}", 7] } },
    });
    const { runId, tags } = await server.startRun(file, { customer: first, second, third });
    expect(tags).toEqual({ customer: second, items: [third, 7] });
    for (const q of [first, second, third]) expect(await found({ q })).toEqual([runId]);
    expect(await erase({ q: first, dryRun: true })).toMatchObject({ changed: 1 });
    expect(await erase({ q: third })).toEqual({ changed: 1, children: 0, signals: 0, refused: [], next: null });
    expect(await client.request("GET /api/run-count", { query: { q: first } })).toMatchObject({ count: 0 });
    expect([first, second, third].some(filesHold)).toBe(false);
  });

  test("a run goes with its children and all that it sent or took, and its keys stay used", async () => {
    const [Start, Paid, Told, Later] = ["Start", "Paid", "Told", "Later"].map(unique);
    const [customer, secret] = [unique("c"), unique("secret")];
    await server.publish(
      sequence({ hold: { type: "long-wait", signal: Later, timeout: ONE_DAY, continueOnTimeout: true } }),
    );
    await server.publish(graph({ got: { type: "receive-signal", signal: Told } }));
    const steps = {
      start: { type: "receive-signal", signal: Start },
      mark,
      hold: {
        type: "long-wait",
        signal: Paid,
        key: "{{ start.payload.secret }}",
        timeout: ONE_DAY,
        continueOnTimeout: true,
      },
      call: { type: "call-pipeline", pipeline: await server.publish(echoing()), payload: "{{ start.payload }}" },
      tell: { type: "emit-signal", signal: Told, payload: "{{ hold.payload }}" },
      save: { type: "emit-signal", signal: Later, payload: "{{ hold.payload }}" },
    };
    const pipeline = await server.publish(graph(steps, Object.keys(steps).join(" -> ")));
    const paid = {
      key: secret,
      id: `${secret}-1`,
      payload: { large: secret.repeat(500) },
      cleanup: false,
    };
    const { started } = await client.emit(Start, { payload: { customer, secret } });
    await client.emit(Paid, paid);
    await client.emit(Paid, paid);
    await server.output(started[0]);
    await expect
      .poll(() => client.list("GET /api/runs", { query: { parent: started[0], status: "completed" } }))
      .toHaveLength(2);

    expect(await erase({ q: customer })).toMatchObject({ changed: 1, children: 2, refused: [] });
    for (const signal of [Start, Paid, Told, Later]) {
      expect(await client.list("GET /api/firings", { query: { signal } })).toEqual([]);
      expect(await client.list("GET /api/saved-signals", { query: { signal } })).toEqual([]);
    }
    expect(await found({ pipeline })).toEqual([]);
    expect(await client.emit(Paid, paid)).toMatchObject({ outcome: "duplicate" });
    expect([secret, customer].some(filesHold)).toBe(false);
  });

  async function strays() {
    const [Paid, Unheard, customer, secret] = ["Paid", "Unheard", "c", "secret"].map(unique);
    const hold = { type: "long-wait", signal: Paid, key: "{{ start.payload.key }}", timeout: ONE_DAY };
    const pipeline = await server.publish(sequence({ mark, hold: { ...hold, continueOnTimeout: true } }));
    await server.publish(sequence({ tell: { type: "emit-signal", signal: Unheard } }));
    const start = async (payload) => (await client.start(pipeline, { payload })).runId;
    const left = async (list) =>
      (await Promise.all([Paid, Unheard].map((signal) => client.list(list, { query: { signal } })))).flat();
    const keysLeft = async (list = "GET /api/firings") => (await left(list)).map(({ key }) => key);
    return { Paid, Unheard, customer, secret, start, keysLeft };
  }

  test("a customer's signals go though they reached no run, and those of others stay", async () => {
    const { Paid, Unheard, customer, secret, start, keysLeft } = await strays();
    const [order, second, shared, other] = ["order", "second", "shared", "other"].map(unique);
    const runs = [];
    for (const key of [order, second, shared]) runs.push(await start({ customer, key }));
    runs.push(await start({ customer: other, key: shared }));
    for (const runId of runs) await client.cancel(runId);
    const payload = { secret, large: secret.repeat(500) };
    for (const [signal, fields] of [
      [Paid, { key: customer, id: secret }],
      [Paid, { key: customer, id: secret }],
      [Unheard, { key: customer }],
      [Unheard, { id: customer }],
      [Paid, { key: "any", metadata: { who: { customer } } }],
      [Paid, { key: order }],
      [Unheard, { runId: runs[1] }],
    ])
      await client.emit(signal, { ...fields, payload });
    await client.emit(Paid, { key: shared });
    await client.emit(Paid, { key: other, payload: { friend: customer } });
    await client.emit(Unheard, { key: order });

    expect(await erase({ q: customer, dryRun: true })).toMatchObject({ changed: 3, signals: 6 });
    expect(await erase({ q: customer })).toMatchObject({ changed: 3, signals: 6 });
    expect([await keysLeft(), await keysLeft("GET /api/saved-signals")]).toEqual([
      [other, shared, order],
      [other, shared],
    ]);
    expect(filesHold(secret)).toBe(false);
  });

  test("a customer's signals stay while a run of theirs is live, or if only some of their runs are asked for", async () => {
    const { Paid, customer, start, keysLeft } = await strays();
    const live = await start({ customer, key: "k" });
    await client.emit(Paid, { key: customer });
    expect(await erase({ q: customer })).toMatchObject({ signals: 0 });
    await client.cancel(live);
    for (const some of [{ status: "cancelled" }, { to: "2020-01-01T00:00:00Z" }])
      expect(await erase({ q: customer, ...some })).toMatchObject({ signals: 0 });
    expect([await erase({ q: customer }), await keysLeft()]).toMatchObject([{ changed: 0, signals: 1 }, []]);
  });

  test("a customer's signal is taken out of a batch that is still open", async () => {
    const [Note, customer, secret] = ["Note", "c", "secret"].map(unique);
    const got = { type: "receive-signal", signal: Note, batch: { quiet: ONE_DAY } };
    await server.publish(graph({ got }));
    await client.emit(Note, { key: "k", payload: secret, metadata: { customer } });
    await client.emit(Note, { key: "k", id: "another's" });
    expect(await erase({ q: customer })).toMatchObject({ signals: 1 });
    expect(await client.list("GET /api/saved-signals", { query: { signal: Note } })).toHaveLength(1);
    expect(filesHold(secret)).toBe(false);
  });

  test("the key of an erased run starts no other", async () => {
    const [pipeline, idempotencyKey] = [await server.publish(echoing()), unique("ada@")];
    const send = () =>
      server.fetch(`/api/pipelines/${pipeline}/runs`, {
        method: "POST",
        headers: { "idempotency-key": idempotencyKey },
      });
    await send();
    await erase({ pipeline });
    expect(await (await send()).json()).toMatchObject({ status: 409, code: "erased" });
    expect(filesHold(idempotencyKey)).toBe(false);
  });

  test("a run is refused if it lives, if its child does, or if its parent does", async () => {
    const [parked, echo] = [await server.publish(waitingFor(unique("S"))), await server.publish(echoing())];
    const call = (pipeline, wait) => ({ type: "call-pipeline", pipeline, wait, payload: { key: "k" } });
    const parent = await ended(server.startRun(sequence({ call: call(parked, false) })));
    const live = await server.startRun(
      sequence({ call: call(echo, true), pause: { type: "delay", duration: ONE_DAY } }),
    );
    await expect.poll(() => found({ pipeline: echo, status: "completed" })).toHaveLength(1);
    for (const pipeline of [parent.pipeline, live.pipeline, parked, echo])
      expect(await erase({ pipeline })).toMatchObject({ changed: 0, refused: [{ code: "run-live" }] });
    await client.cancel(live.runId);
    expect(await erase({ pipeline: echo })).toMatchObject({ changed: 1 });
    for (const filters of [{}, { tests: false }, { key: " " }])
      await expect(erase(filters)).rejects.toMatchObject({ code: "no-filter" });
  });

  test("a large value that another run shares stays for that run", async () => {
    const signal = unique("S");
    const pipeline = await server.publish(waitingFor(signal));
    const [gone, kept] = await Promise.all([1, 2].map(() => client.start(pipeline, { payload: { key: "k" } })));
    const payload = { large: "x".repeat(5000) };
    await client.emit(signal, { key: "k", payload });
    await server.output(gone.runId);
    expect(await erase({ q: gone.runId })).toMatchObject({ changed: 1 });
    expect(await server.output(kept.runId)).toEqual(payload);
  });

  test("a run that times out emits RunTimedOut, and the alert is erased with it", async () => {
    const alert = await server.publish(
      graph(
        {
          got: { type: "receive-signal", signal: "RunTimedOut" },
          done: { type: "finish", output: "{{ got.payload }}" },
        },
        "got -> done",
      ),
    );
    const file = { ...waitingFor(unique("S")), settings: { timeout: { value: 50, unit: "milliseconds" } } };
    const { runId, pipeline } = await ended(server.startRun(file, { key: "k" }));
    await expect.poll(() => found({ pipeline: alert })).toHaveLength(1);
    const [told] = await found({ pipeline: alert });
    expect(await server.output(told)).toMatchObject({ runId, pipeline, code: "run-timeout", key: "k" });
    expect(await erase({ pipeline })).toMatchObject({ changed: 1, children: 1 });
    expect(await client.list("GET /api/firings", { query: { signal: "RunTimedOut" } })).toEqual([]);
  });

  if (!onSqlite) return;

  test("erasure deletes the copy that an upgrade made, if the run is in it", async () => {
    const copy = join(server.data, "signalbox.db.before-format-2");
    const older = await server.startRun(echoing());
    writeFileSync(copy, "");
    utimesSync(copy, new Date(), new Date(Date.parse(older.startedAt) + 1));
    await erase({ pipeline: (await server.startRun(echoing())).pipeline });
    expect(existsSync(copy)).toBe(true);
    await erase({ pipeline: older.pipeline });
    expect(existsSync(copy)).toBe(false);
  });

  test("retention leaves no bytes behind", async () => {
    const secret = unique("secret");
    await server.startRun(echoing(), { secret, large: secret.repeat(500) });
    expect(filesHold(secret)).toBe(true);
    await client.request("PUT /api/settings/retention", {
      body: { runs: { value: 1, unit: "seconds" }, firings: null },
    });
    await expect.poll(() => filesHold(secret), { timeout: 20_000 }).toBe(false);
  });
});
