import { createHash } from "node:crypto";
import { graph, milliseconds, sequence } from "@signalbox/testing";
import { ALLOW_MOCKS } from "@signalbox/testing/mocks";
import { expect, test } from "vitest";
import { LONG, sized } from "./testing/sizes.ts";
import { onEachStore } from "./testing/stores.ts";
import { MISHAPS, openTill } from "./testing/till.ts";

const SEED = process.env.SIGNALBOX_SEED ?? "1";

/** Gives whole numbers below a bound, the same ones for the same name and seed. */
function dice(name) {
  let thrown = 0;
  return (bound) => createHash("sha256").update(`${SEED} ${name} ${thrown++}`).digest().readUInt32BE() % bound;
}

/** A checkout charges a deposit itself, two items through children, and the delivery through a subscriber. */
async function publishCheckout(server, url) {
  const charge = (order) => ({
    type: "http-request",
    method: "POST",
    url,
    body: { order },
    timeout: milliseconds(400),
  });
  const charging = { pay: charge("{{ start.payload.order }}"), tip: charge("{{ start.payload.order }} tip") };
  await server.publish(sequence(charging), "item");
  await server.publish(
    graph({ start: { type: "receive-signal", signal: "Ship" }, ...charging }, "start -> pay -> tip"),
    "delivery",
  );
  const partOf = (part) => ({ order: `{{ start.payload.order }} ${part}` });
  const checkout = graph(
    {
      start: { type: "manual" },
      deposit: charge("{{ start.payload.order }} deposit"),
      items: { type: "for-each", items: ["a", "b"], concurrency: 2 },
      item: { type: "call-pipeline", pipeline: "item", payload: partOf("{{ items.item }}") },
      ship: { type: "emit-signal", signal: "Ship", payload: partOf("delivery"), waitForCompletion: true },
    },
    "start -> deposit",
    "start -> items -> ship",
    "items:each -> item",
  );
  await server.publish(checkout, "checkout");
}
const CHARGES = ["deposit", "a", "a tip", "b", "b tip", "delivery", "delivery tip"];

await onEachStore(({ serve, execute }) => {
  test(
    "under kills, timeouts, dropped connections and retries in any order, each order is charged once",
    LONG,
    async () => {
      const [mishap, choose] = [dice("mishaps"), dice("operator")];
      const till = await openTill(() => MISHAPS[mishap(MISHAPS.length)]);
      const server = await serve(ALLOW_MOCKS);
      const { client } = server;
      await publishCheckout(server, till.url);
      const orders = Array.from({ length: sized(8, 200) }, (_, index) => `order-${index}`);
      const expected = orders.flatMap((order) => CHARGES.map((part) => `${order} ${part}`));
      await Promise.all(orders.map((order) => client.start("checkout", { payload: { order } })));

      const runsThat = (status, pipeline) => client.list("GET /api/runs", { query: { status, pipeline } });
      const unlessTakenUp = (error) => expect(error.code).toBe("not-failed");
      const kills = sized(3, 20);
      let killed = 0;
      while ((await runsThat("completed", "checkout")).length < orders.length) {
        const failed = await runsThat("failed");
        const some = failed.filter(() => choose(2) === 0).map(({ runId }) => ({ runId, turn: choose(1000) }));
        for (const { runId } of some.sort((a, b) => a.turn - b.turn)) await client.retry(runId).catch(unlessTakenUp);
        if (choose(8) === 0) await client.request("POST /api/bulk/retry", { body: { all: true } });
        if (killed < kills && till.charges.length > ((killed + 1) * expected.length) / (kills + 2)) {
          await server.kill();
          // In place of waiting for the dead instance's leases to end.
          await execute(server, "update calls set due_at = 0 where leased = 1");
          await server.start();
          killed++;
        }
      }

      expect(till.charges.toSorted()).toEqual(expected.toSorted());
      expect(await runsThat()).toHaveLength(4 * orders.length);
      expect([killed, till.happened]).toEqual([kills, new Set([...MISHAPS, "conflict", "replay"])]);
    },
  );
});
