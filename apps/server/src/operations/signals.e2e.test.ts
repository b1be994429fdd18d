import { setTimeout as sleep } from "node:timers/promises";
import { graph, milliseconds, ONE_DAY, sequence, unique, waitingFor } from "@signalbox/testing";
import { onEachDatabase } from "@signalbox/testing/databases";
import { expect, test } from "vitest";

const missable = (signal, config) => waitingFor(signal, { type: "wait-for-signal", ...config });

await onEachDatabase((server) => {
  const { client } = server;
  const firings = (query) => client.list("GET /api/firings", { query });
  const declare = (name) => client.request("PUT /api/signals/:name", { params: { name }, body: { params: [] } });
  const explain = async (id) => (await client.request("GET /api/firings/:id/explanation", { params: { id } })).reasons;
  const resend = (id, body = {}) => client.request("POST /api/firings/:id/resend", { params: { id }, body });
  /** Gives the firing's id. */
  const fire = async (signal, fields) => (await client.request("POST /api/emit", { body: { signal, ...fields } })).id;
  const why = async (signal, fields) => explain(await fire(signal, fields));

  test.each([
    ["4711", "#4711", "a prefix"],
    ["order-4711", "4711", "a prefix"],
    ["ORD-004711", "4711", "a prefix"],
    ["0004711", 4711, "leading zeros"],
    ["Ann.Lee@Example.com", "ann.lee@example.com", "upper and lower case"],
    ["4711", "4711 ", "spaces or invisible characters"],
    ["Zo\u00eb", "Zoe\u0308", "Unicode form: they look alike, but are made of different characters"],
    ["ORD-4718", "ODR-4718", "a mistyped letter"],
  ])("a wait on %j explains the key %j, which can be sent again as it should be", async (key, sent, difference) => {
    const signal = unique("S");
    // The wait that was meant lies amid others, where no sample finds it.
    const others = Array.from({ length: 50 }, (_, n) => (n % 2 ? `!${n}x` : `~${n}x`));
    await server.startRun(sequence({ all: { type: "wait-for-multiple", signal, keys: others, timeout: ONE_DAY } }));
    const { runId } = await server.startRun(missable(signal), { key });
    const id = await fire(signal, { key: sent, payload: { big: "x".repeat(5000) } });

    const [reason] = await explain(id);
    const text = `A run waits on the key "${key}", but you sent "${sent}". They differ in ${difference}.`;
    expect(reason).toEqual({ code: "similar-key", text, runId, suggestion: { signal, key } });
    expect(await resend(id, reason.suggestion)).toMatchObject({ outcome: "delivered", reached: [runId] });
    expect(await server.output(runId)).toEqual({ big: "x".repeat(5000) });
  });

  const missed = async (id) => (await client.request("GET /api/runs/:id/missed-signals", { params: { id } })).missed;

  test.each([
    ["4711", "#4711"],
    ["4711", "order-004711"],
    ["order-4711", "4711"],
    ["Ann.Lee@Example.com", " ann.lee@example.com"],
    ["注文", "#注文"],
  ])("a run on %j knows that %j missed it, until it has got the signal", async (key, sent) => {
    const [signal, foreign] = [unique("S"), unique("S")];
    const { runId } = await server.startRun(waitingFor(signal), { key });
    await server.publish(waitingFor(foreign));
    await fire(signal, { key: sent });
    const firingId = await fire(signal, { key: sent });
    for (const other of [
      { signal, key: `${key}0` },
      { signal: foreign, key },
      { signal: foreign, key: sent },
    ]) {
      await client.request("POST /api/emit", { body: other });
    }
    const suggestion = { signal, key };
    expect(await missed(runId)).toMatchObject([{ firing: { firingId }, reason: { code: "similar-key", suggestion } }]);
    await resend(firingId, suggestion);
    expect(await missed(runId)).toEqual([]);
  });

  test("a wrong key is explained and mended once, also if the signal started a run", async () => {
    const [signal, metadata] = [unique("S"), { tenant: unique("t") }];
    const subscriber = await server.publish(graph({ got: { type: "receive-signal", signal } }));
    const { runId } = await server.startRun(waitingFor(signal), { key: "order-81" });
    const id = await fire(signal, { key: "81", metadata });
    const [reason, ...others] = await explain(id);
    expect([reason, ...others]).toMatchObject([{ code: "similar-key", runId }, { code: "delivered" }]);
    expect(await missed(runId)).toMatchObject([{ firing: { firingId: id } }]);

    const results = await Promise.all([1, 2, 3].map(() => resend(id, reason.suggestion)));
    expect(results.map(({ outcome }) => outcome).sort()).toEqual(["delivered", "duplicate", "duplicate"]);
    await server.output(runId);
    expect(await client.list("GET /api/saved-signals", { query: { signal } })).toEqual([]);
    expect(await explain(id)).toMatchObject([{ code: "mended" }]);
    const subscribed = () => client.list("GET /api/runs", { query: { pipeline: subscriber } });
    expect(await subscribed()).toHaveLength(1);

    await resend(id);
    expect(await subscribed()).toMatchObject([{ metadata }, { metadata }]);
  });

  test("a run knows of the signals that came too early, too late, or under nearly the right name", async () => {
    const [signal, key] = [unique("Signal"), unique("k")];
    const pipeline = await server.publish(missable(signal));
    await declare(`${signal}s`);
    await fire(signal, { key });
    const { runId, waits } = await client.start(pipeline, { payload: { key } });
    await fire(`${signal}s`, { key });
    const reasons = async () => (await missed(runId)).map(({ reason }) => [reason.code, reason.suggestion]);
    expect(await reasons()).toEqual([
      ["other-signal", { signal, key }],
      ["opened-later", { signal, key }],
    ]);

    const params = { id: runId, wait: waits[0].id };
    await client.request("POST /api/runs/:id/waits/:wait/deadline", { params, body: { deadline: "now" } });
    await fire(signal, { key });
    await fire(signal, { key: `#${key}` });
    expect(await reasons()).toEqual([
      ["similar-key", undefined],
      ["timed-out-earlier", undefined],
    ]);
    await expect(missed("none")).rejects.toMatchObject({ status: 404 });
  });

  test("a signal after the deadline says how late it was", async () => {
    const signal = unique("S");
    const { runId, waits } = await server.startRun(missable(signal, { timeout: milliseconds(30) }), { key: signal });
    await server.output(runId);
    await sleep(5);
    const reasons = await why(signal, { key: signal });
    const late = Date.parse((await firings({ signal }))[0].at) - Date.parse(waits[0].deadline);
    const ago = late < 2000 ? `${late} milliseconds` : `${Math.round(late / 1000)} seconds`;
    expect(reasons).toEqual([{ code: "timed-out-earlier", text: `The wait "hold" timed out ${ago} earlier.`, runId }]);
  });

  test.each([["a key"], [undefined]])(
    "a signal just before a Wait for Signal (key: %s) points to Long Wait",
    async (key) => {
      const signal = unique("S");
      const pipeline = await server.publish(missable(signal, { key }));
      const id = await fire(signal, { key });
      expect(await explain(id)).toMatchObject([{ code: "not-waiting" }]);

      const { runId } = await client.start(pipeline);
      const text = expect.stringMatching(
        /^The Wait for Signal "hold" opened \d+ \w+ later; a Long Wait would have caught it/,
      );
      expect(await explain(id)).toEqual([{ code: "opened-later", text, runId }]);
    },
  );

  test("a wait that had been answered, or whose run had ended, is named", async () => {
    const signal = unique("S");
    const pipeline = await server.publish(missable(signal));
    const [a, b] = [unique("a"), unique("b")];
    const [answered, cancelled] = await Promise.all([a, b].map((key) => client.start(pipeline, { payload: { key } })));
    await client.answer(answered.runId, { signal });
    await client.cancel(cancelled.runId);

    expect(await why(signal, { key: a })).toMatchObject([
      { code: "already-answered", text: expect.stringContaining('by "admin"'), runId: answered.runId },
    ]);
    expect(await why(signal, { key: b })).toMatchObject([
      { code: "run-ended", text: expect.stringContaining("was cancelled"), runId: cancelled.runId },
    ]);
    expect(await why(signal, { runId: cancelled.runId })).toEqual([
      { code: "note", text: "The run had already ended (cancelled).", runId: cancelled.runId },
    ]);
    expect(await why(signal, { runId: "\0" })).toEqual([{ code: "note", text: 'There is no run "\0".' }]);
  });

  test("the loser of a Wait for Any is named, however long the journal around it", async () => {
    const [winner, loser, key] = [unique("Won"), unique("Lost"), unique("k")];
    const spin = { type: "for-each", items: Array.from({ length: 1500 }, (_, n) => n) };
    const branches = [winner, loser].map((signal, n) => ({ name: `b${n}`, signal, key }));
    const any = { type: "wait-for-any", branches, timeout: ONE_DAY, continueOnTimeout: true };
    const file = sequence({ spin, any });
    file.nodes.push({ id: "turn", type: "set", config: { values: { n: 1 } } });
    file.edges.push({ from: "spin", pin: "each", to: "turn" });
    const { runId } = await server.startRun(file);
    await fire(winner, { key });
    await server.output(runId);
    expect(await why(loser, { key })).toMatchObject([{ code: "other-branch-won", runId }, { code: "saved" }]);
  });

  test("a key on only one side is pointed out", async () => {
    const [keyed, keyless] = [unique("S"), unique("Other")];
    const withKey = await server.startRun(missable(keyed), { key: "4711" });
    const without = await server.startRun(missable(keyless, { key: undefined }));
    expect((await why(keyed))[0]).toMatchObject({ code: "key-missing", runId: withKey.runId });
    expect((await why(keyed, { key: "14711" }))[0]).toEqual({ code: "other-keys", text: expect.any(String) });

    const id = await fire(keyless, { key: unique("k") });
    const [{ code, suggestion }] = await explain(id);
    expect(code).toBe("key-unwanted");
    expect((await resend(id, suggestion)).reached).toEqual([without.runId]);
  });

  test("a signal that nobody listens to says so, and names the one that was probably meant", async () => {
    const [signal, key] = [unique("OrderPaid"), unique("k")];
    const { runId } = await server.startRun(missable(signal), { key });
    await declare(signal.toLowerCase());
    expect(await why(signal.toLowerCase(), { key })).toMatchObject([
      { code: "similar-signal", runId, suggestion: { signal, key } },
      { code: "nobody-listens" },
    ]);
  });

  test("an emit that was narrowed away from a wait says to what", async () => {
    const [signal, key] = [unique("S"), unique("k")];
    const { runId, pipeline } = await server.startRun(missable(signal), { key });
    const text = `A run waited at "hold" in "${pipeline}", but the emit was only for the node "held".`;
    expect(await why(signal, { key, node: "held" })).toEqual([{ code: "narrowed", text, runId }]);
    expect(await why(signal, { key, pipeline: "elsewhere" })).toMatchObject([{ code: "narrowed", runId }]);
  });

  test("a saved signal says that it is kept, which key is awaited instead, and who took it", async () => {
    const signal = unique("S");
    const { runId, pipeline } = await server.startRun(waitingFor(signal), { key: "a-77" });
    const id = await fire(signal, { key: "A-77" });
    expect(await explain(id)).toMatchObject([
      { code: "similar-key", runId },
      {
        code: "saved",
        text: expect.stringContaining(`still kept for the next wait on the key "A-77" in "${pipeline}"`),
      },
    ]);
    const taker = await client.start(pipeline, { payload: { key: "A-77" } });
    expect(await explain(id)).toMatchObject([{ code: "saved" }, { code: "taken-later", runId: taker.runId }]);
  });

  test("a delivery, a duplicate and a session without a key explain themselves", async () => {
    const signal = unique("S");
    await server.publish(graph({ start: { type: "receive-signal", signal, session: true } }));
    for (const fields of [{ key: "k", id: "once" }, { key: "k", id: "once" }, {}]) await fire(signal, fields);
    const [keyless, duplicate, delivered] = await firings({ signal });

    expect(await explain(delivered.firingId)).toEqual([
      { code: "delivered", text: "It started 1 run.", runId: delivered.started[0] },
    ]);
    expect(await explain(duplicate.firingId)).toMatchObject([{ code: "duplicate" }]);
    expect(await explain(keyless.firingId)).toMatchObject([{ code: "note", text: expect.stringContaining("no key") }]);
    expect(await firings({ signal, outcome: "duplicate" })).toEqual([duplicate]);
    await expect(explain("missing")).rejects.toMatchObject({ status: 404 });
  });

  test("what a test run emitted is found by its sender, and is never sent again to real runs", async () => {
    const signal = unique("S");
    const id = await server.publish(sequence({ tell: { type: "emit-signal", signal } }));
    await client.start(id);
    const { runId } = await client.request("POST /api/pipelines/:id/test-runs", { params: { id }, body: {} });

    const [{ firingId }, ...others] = await firings({ sender: runId });
    expect(others).toEqual([]);
    expect(await explain(firingId)).toMatchObject([{ code: "test-run", runId }]);
    await expect(resend(firingId)).rejects.toMatchObject({ status: 422, code: "test-firing" });
  });

  test("the map counts, and marks what nobody hears and what no pipeline sends", async () => {
    const [unheard, unsent, wired] = ["A", "B", "C"].map(unique);
    const sender = await server.publish(
      sequence({ a: { type: "emit-signal", signal: unheard }, c: { type: "emit-signal", signal: wired, key: "k" } }),
    );
    const waiter = await server.publish(waitingFor(wired));
    await server.startRun(waitingFor(unsent), { key: "k" });
    await client.start(sender);

    const { signals } = await client.request("GET /api/signal-map");
    const of = (signal) => signals.find(({ name }) => name === signal);
    expect(of(unheard)).toMatchObject({ unheard: true, unsent: false, fired: { "no-listener": 1 } });
    expect(of(unsent)).toMatchObject({ unheard: false, unsent: true, uses: [{ role: "catch", parked: 1 }] });
    expect(of(wired)).toMatchObject({ unheard: false, unsent: false, saved: 1, fired: { saved: 1, delivered: 0 } });
    expect(of(wired).uses).toMatchObject([
      { pipeline: sender, node: "c", role: "emit" },
      { pipeline: waiter, node: "hold", role: "catch", parked: 0 },
    ]);
  });

  const parkedOn = async (...names) => {
    const { signals } = await client.request("GET /api/signal-map");
    const usesOf = (signal) => signals.find(({ name }) => name === signal).uses;
    return names.map((signal) => usesOf(signal).reduce((sum, { parked }) => sum + parked, 0));
  };

  test("the map counts runs on the signal that they wait for, whatever has become of their node's name", async () => {
    const [first, second] = [unique("A"), unique("B")];
    const waitingAt = (node, signal) => sequence({ [node]: { type: "long-wait", signal, key: "k", timeout: ONE_DAY } });
    const pipeline = await server.publish(waitingAt("hold", first));
    for (const _ of [1, 2, 3]) await client.start(pipeline);
    await server.publish(waitingAt("renamed", first), pipeline);
    await client.start(pipeline);
    expect(await parkedOn(first)).toEqual([4]);

    await server.publish(waitingAt("hold", second), pipeline);
    expect(await parkedOn(first, second)).toEqual([4, 0]);
    for (const _ of [1, 2]) await client.start(pipeline);
    expect(await parkedOn(first, second)).toEqual([4, 2]);
  });

  test("the map counts a run once though two branches of its wait name the signal", async () => {
    const signal = unique("S");
    const branches = ["a", "b"].map((key) => ({ name: key, signal, key }));
    await server.startRun(sequence({ any: { type: "wait-for-any", branches, timeout: ONE_DAY } }));
    expect(await parkedOn(signal)).toEqual([1]);
  });

  test("retention is off until it is set, and then deletes ended runs and firings but no live run", async () => {
    const set = (body) => client.request("PUT /api/settings/retention", { body });
    expect(await client.request("GET /api/settings/retention")).toEqual({ runs: null, firings: null });
    await expect(set({ runs: milliseconds(0), firings: null })).rejects.toMatchObject({ status: 400 });
    const live = await server.startRun(waitingFor(unique("S")), { key: "k" });
    const ended = await server.startRun(sequence({ tell: { type: "emit-signal", signal: unique("S") } }));

    await set({ runs: milliseconds(1000), firings: null });
    await expect.poll(async () => (await server.fetch(`/api/runs/${ended.runId}`)).status).toBe(404);
    expect(await firings({ sender: ended.runId })).toHaveLength(1);
    await set({ runs: null, firings: milliseconds(1000) });
    await expect.poll(() => firings({})).toEqual([]);
    expect((await client.run(live.runId)).status).toBe("waiting");
    expect(server.log).not.toContain("failed");
  });
});
