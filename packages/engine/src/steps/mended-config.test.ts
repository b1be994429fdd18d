import { expect, test } from "vitest";
import { ADMIN, child, graph, numbers, onEachStore, request, set, wait } from "../../test/rig.ts";

const START = { type: "manual" };
const TIMED_OUT = { error: { code: "http-timeout", message: "No reply." } };
const REFUSED = { error: { code: "http-status", message: "No." }, noEffect: true };
const UUID = "{{ uuid() }}";
const SIGNED = "{{ secrets.key }} {{ uuid() }} {{ vars.order }} {{ vars.long.length }}";
const RENAMED = [{ in: ["vars"], from: "order", to: "purchase" }];

/** The step reads `order` as "a", and a signal then sets that variable to "b". */
const shop = (step, name = "order", renames = undefined) => ({
  ...graph(
    {
      start: START,
      keep: set({ [name]: "a", n: 5, long: "x".repeat(5000) }),
      step,
      hold: wait("Next"),
      next: set({ [name]: "b" }),
    },
    "start -> keep -> step",
    "keep -> hold -> next",
  ),
  renames,
});

onEachStore((newRig) => {
  async function begun(step) {
    const rig = newRig();
    await rig.publish(graph({ start: START, pay: request({ body: "{{ start.payload }}" }) }, "start -> pay"), "pay");
    const id = await rig.start(await rig.publish(shop(step), "shop"));
    await rig.emit("Next");
    return Object.assign(rig, {
      id,
      async moveTo(...file) {
        await rig.publish(shop(...file), "shop");
        expect((await rig.engine.move(id, await rig.engine.orderMove("shop", {}, ADMIN))).fault).toBeUndefined();
      },
      fail: (result = TIMED_OUT) => rig.endCall(rig.calls.length - 1, result),
      async retry() {
        await rig.engine.retry(id, ADMIN);
        await rig.engine.tick();
        expect(rig.errors).toEqual([]);
      },
      sent: () => rig.calls.map((call) => ({ ...call.config({ key: "s" }), key: call.idempotencyKey })),
    });
  }

  const reading = (name) => ({
    body: `{{ vars.${name} }} {{ uuid() }} {{ [vars].map(all => all.${name}) }}`,
    headers: { signed: `{{ secrets.key }} {{ vars.${name} }} {{ uuid() }}` },
  });

  test("a renamed variable changes nothing of a failed call", async () => {
    const rig = await begun(request(reading("order")));
    await rig.fail();
    await rig.moveTo(request(reading("purchase")), "purchase", RENAMED);
    await rig.retry();
    expect(rig.sent()[1]).toEqual(rig.sent()[0]);
  });

  test("nor of an open wait, while another field that is read in the place of the old name does", async () => {
    const rig = await begun(wait("Paid", { key: "{{ vars.order }}" }));
    await rig.moveTo(wait("Paid", { key: "{{vars['purchase']}}" }), "purchase", RENAMED);
    expect((await rig.emit("Paid", { key: "b" })).reached).toEqual([]);
    expect((await rig.emit("Paid", { key: "a" })).reached).toEqual([rig.id]);

    const other = await begun(wait("Paid", { key: "{{ start.payload.order ?? vars.order }}" }));
    await other.moveTo(wait("Paid", { key: "{{ start.payload.purchase ?? vars.purchase }}" }), "purchase", RENAMED);
    expect((await other.emit("Paid", { key: "b" })).reached).toEqual([other.id]);
  });

  test.each([
    [{ body: { a: 1, id: "{{ uuid() }}" } }, { body: { id: "{{uuid()}}", a: 1 } }],
    [{ headers: {} }, { query: {} }],
    [{ body: { a: UUID, b: UUID, c: SIGNED } }, { body: { c: SIGNED, b: UUID, a: UUID } }],
    [{ headers: { "x-a": "1", b: "2" } }, { headers: { b: "2", "X-A": "1" } }],
    [{ query: { n: "5" } }, { query: { n: "{{ vars.n }}", none: null } }],
    [{ headers: { a: "{{secrets.key}}", n: "5" } }, { headers: { a: "{{ secrets.key }}", n: "{{ vars.n }}" } }],
  ])("a request that is only written otherwise keeps its key: %j", async (before, now) => {
    const rig = await begun(request(before));
    await rig.fail();
    await rig.moveTo(request(now));
    await rig.retry();
    expect(rig.sent()[1].key).toBe(rig.sent()[0].key);
  });

  test("another request keeps the parts that were not changed, beside a secret too", async () => {
    const paying = (account) =>
      request({
        body: { order: "{{ vars.order }}", id: "{{ uuid() }}", account },
        headers: { signed: "{{ secrets.key }} {{ vars.order }} {{ uuid() }}", account },
      });
    const rig = await begun(paying("typo"));
    await rig.fail();
    await rig.moveTo(paying("right"));
    await rig.retry();
    const [first, second] = rig.sent();
    expect(second.key).not.toBe(first.key);
    for (const part of ["body", "headers"]) expect(second[part]).toEqual({ ...first[part], account: "right" });
  });

  test("and it keeps them as secrets come and go", async () => {
    const kept = { order: "{{ vars.order }}", lines: [UUID, { id: UUID }] };
    const rig = await begun(request({ body: kept }));
    for (const more of [{ signed: SIGNED }, { first: UUID, signed: SIGNED, key: "{{ secrets.key }}" }, { n: 1 }]) {
      await rig.fail();
      await rig.moveTo(request({ body: { ...more, ...kept } }));
      await rig.retry();
    }
    const [first, second, third, last] = rig.sent().map(({ body }) => body);
    expect(second).toEqual({ ...first, signed: expect.stringMatching(/^s \S{36} b 5000$/) });
    expect(third).toEqual({ ...second, first: expect.stringMatching(/^\S{36}$/), key: "s" });
    expect(last).toEqual({ ...first, n: 1 });
  });

  test("a text that needs the real secret is kept as any other", async () => {
    const headers = { parsed: "{{ JSON.parse(secrets.key == 's' ? '1' : '?') }} {{ vars.order }}" };
    const rig = await begun(request({ headers }));
    await rig.fail();
    await rig.moveTo(request({ headers, timeout: { value: 5, unit: "seconds" } }));
    await rig.retry();
    expect(rig.sent()[1]).toMatchObject({ key: rig.sent()[0].key, headers: { parsed: "1 a" } });
  });

  test("a request that took another's place and was refused is worked out from the beginning", async () => {
    const rig = await begun(request({ body: { id: UUID, n: "{{ vars.n }}" } }));
    await rig.fail();
    await rig.engine.changeVariables(rig.id, { n: 6 }, ADMIN);
    await rig.retry();
    await rig.fail(REFUSED);
    await rig.retry();
    const [first, second, third] = rig.sent().map(({ body }) => body.id);
    expect([second === first, third === first]).toEqual([true, false]);
  });

  test("a child is given up only once another has taken its place", async () => {
    const rig = await begun(child("pay"));
    await rig.fail();
    await rig.moveTo(child("pay", { payload: { to: "{{ 1 }}" }, metadata: "{{ 1 }}" }));
    await rig.engine.retry(rig.id, ADMIN, { restart: true });
    expect(await rig.run(rig.id)).toMatchObject({
      status: "failed",
      error: { node: "step", code: "invalid-metadata" },
    });
    await rig.moveTo(child("pay"));
    await rig.retry();
    expect([rig.sent()[1], rig.runsOf("pay").length]).toEqual([rig.sent()[0], 1]);
  });

  test("a new child keeps the parts that were not changed, also under a field's new name", async () => {
    const rig = await begun(child("pay", { payload: { order: "{{ vars.order }}", account: "typo" } }));
    await rig.fail(REFUSED);
    await rig.moveTo(child("pay", { payload: { what: "{{ vars.order }}", account: "right" } }));
    await rig.retry();
    expect([rig.sent()[1].body, rig.runsOf("pay").length]).toEqual([{ what: "a", account: "right" }, 2]);
  });

  test("a variable beside a secret that is set back to what was sent keeps the key", async () => {
    const rig = await begun(request({ headers: reading("order").headers }));
    await rig.fail();
    await rig.engine.changeVariables(rig.id, { order: "a" }, ADMIN);
    await rig.retry();
    expect(rig.sent()[1]).toEqual(rig.sent()[0]);
  });

  test("an edit that a call has seen stays seen, however many follow", async () => {
    const rig = await begun(request({ body: "{{ vars.n }} {{ uuid() }}" }));
    await rig.fail();
    await rig.engine.changeVariables(rig.id, { n: 6 }, ADMIN);
    await rig.retry();
    await rig.fail();
    for (const other of numbers(40)) await rig.engine.changeVariables(rig.id, { other }, ADMIN);
    await rig.retry();
    expect(rig.sent()[2]).toEqual(rig.sent()[1]);
  });

  test.each([REFUSED, TIMED_OUT])("a change that is taken back gives the earlier key back (%j)", async (result) => {
    const to = (path) => request({ url: `https://shop.test/${path}`, ...reading("order") });
    const rig = await begun(to("pay"));
    await rig.fail();
    await rig.moveTo(to("typo"));
    for (const _ of [1, 2]) {
      await rig.retry();
      await rig.fail(result);
    }
    await rig.moveTo(to("pay"));
    expect((await rig.engine.planRetry(rig.id)).steps).toEqual([{ node: "step", key: "same" }]);
    await rig.retry();
    const [first, second, third, last] = rig.sent();
    expect([last, second.key === first.key, third.key === second.key]).toEqual([first, false, result === TIMED_OUT]);
  });
});
