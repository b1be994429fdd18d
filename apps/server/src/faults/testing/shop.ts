import { setTimeout as sleep } from "node:timers/promises";
import { ApiError } from "@signalbox/client";
import { isLive, type JournalEntry, type Run } from "@signalbox/model";
import { graph, milliseconds, ONE_DAY, sequence, type TestServer } from "@signalbox/testing";
import { journalOf } from "@signalbox/testing/attempt";
import { type MockRequest, mockHttp } from "@signalbox/testing/mocks";
import { expect, onTestFinished } from "vitest";

const CUSTOMERS = 16;
/** Every fourth order has a value large enough to be stored apart. */
const noteOf = (order: number) => `${order}`.padEnd(order % 4 === 0 ? 3000 : 0, "·");
const AWAITED = { key: "{{ start.payload.order }}", timeout: ONE_DAY, continueOnTimeout: true };

const orderPipeline = (carrier: string | undefined) =>
  sequence({
    paid: { type: "long-wait", signal: "Paid", ...AWAITED },
    approved: { type: "wait-for-signal", signal: "Approved", ...AWAITED },
    pause: { type: "delay", duration: milliseconds(20) },
    ship: { type: "emit-signal", signal: "Shipped", key: AWAITED.key },
    tell: carrier ? { type: "http-request", url: `${carrier}/${AWAITED.key}` } : { type: "set", values: {} },
    done: { type: "finish", output: ["{{ start.payload.note }}", "{{ paid.payload }}", "{{ approved.payload }}"] },
  });

const STEPS = ["start", "paid", "approved", "pause", "ship", "tell", "done"];
const nodesOf = (entries: JournalEntry[], wanted: string) =>
  entries.flatMap(({ kind, node }) => (kind === wanted ? [node] : []));

/**
 * Load for a server that is made to suffer. Customers start an order, pay (before or after the start) and approve.
 * They send a command again until it is acknowledged and never after, so one that is lost leaves its order stuck.
 */
export class Shop {
  /** The id of each order's run, as it was acknowledged. */
  readonly runIds: string[] = [];
  acknowledged = 0;
  /** The reasons for which a command had to be sent again, and how often. */
  readonly setbacks = new Map<string, number>();
  private orders = 0;
  private state: "open" | "closing" | "abandoned" = "open";
  private customers: Promise<unknown> = Promise.resolve();
  private failure: unknown;

  private constructor(
    private readonly server: TestServer,
    private readonly calls: MockRequest[] | undefined,
  ) {}

  static async open(server: TestServer, { callsOutside = true } = {}): Promise<Shop> {
    const carrier = callsOutside ? await mockHttp() : undefined;
    await server.publish(orderPipeline(carrier?.url), "orders");
    await server.publish(graph({ shipped: { type: "receive-signal", signal: "Shipped" } }), "invoices");
    const shop = new Shop(server, carrier?.requests);
    onTestFinished(() => {
      shop.state = "abandoned";
    });
    shop.customers = Promise.all(Array.from({ length: CUSTOMERS }, () => shop.keepOrdering())).catch((error) => {
      shop.failure = error;
    });
    return shop;
  }

  async until(condition: () => boolean): Promise<void> {
    while (!condition() && !this.failure && this.state !== "abandoned") await sleep(2);
    if (this.failure) throw this.failure;
  }

  /** Resolves once so many more commands have been acknowledged. */
  serves(commands: number): Promise<void> {
    const goal = this.acknowledged + commands;
    return this.until(() => this.acknowledged >= goal);
  }

  /** Lets every order end, and checks that nothing was lost and nothing done twice. */
  async audit() {
    this.state = "closing";
    await this.customers;
    if (this.failure) throw this.failure;
    const { client } = this.server;
    for (const [order, runId] of this.runIds.entries()) {
      expect(await this.server.output(runId)).toEqual([noteOf(order), `paid ${order}`, `approved ${order}`]);
      const journal = await journalOf(this.server, runId);
      expect([nodesOf(journal, "step"), nodesOf(journal, "event")], runId).toEqual([STEPS, ["paid", "approved"]]);
    }
    const runsOf = (pipeline: string) => client.list("GET /api/runs", { query: { pipeline } });
    const everyOrder = this.runIds.map((_, order) => `${order}`).sort();
    expect((await runsOf("orders")).map(({ runId }) => runId).sort()).toEqual([...this.runIds].sort());
    await expect.poll(async () => (await runsOf("invoices")).filter(({ status }) => isLive(status))).toEqual([]);
    expect((await runsOf("invoices")).map(({ key }) => key).sort()).toEqual(everyOrder);
    for (const signal of ["Paid", "Shipped"]) {
      const firings = await client.list("GET /api/firings", { query: { signal } });
      expect(firings.flatMap(({ outcome, key }) => (outcome === "duplicate" ? [] : key)).sort()).toEqual(everyOrder);
    }
    expect(await client.list("GET /api/saved-signals")).toEqual([]);
    if (this.calls) {
      // A call may be made again, but only under the key that it had.
      const distinct = new Map(this.calls.map(({ url, headers }) => [headers["idempotency-key"], url.slice(1)]));
      expect([...distinct.values()].sort()).toEqual(everyOrder);
    }
    return {
      orders: this.orders,
      acknowledged: this.acknowledged,
      callsMadeAgain: this.calls && this.calls.length - this.orders,
    };
  }

  private async keepOrdering(): Promise<void> {
    const { client } = this.server;
    while (this.state === "open") {
      const order = this.orders++;
      const id = `${order}`;
      const pay = () => this.command(() => client.emit("Paid", { key: id, id, payload: `paid ${order}` }));
      if (order % 3 === 0) await pay();
      const start = { payload: { order, note: noteOf(order) }, idempotencyKey: id };
      const { runId } = await this.command(() => client.start("orders", start));
      this.runIds[order] = runId;
      if (order % 3 !== 0) await pay();
      await this.approve(order, runId);
    }
  }

  private async approve(order: number, runId: string): Promise<void> {
    const { client } = this.server;
    let run: Run;
    do run = await this.insist(() => client.run(runId));
    while (run.status === "running");
    expect(run.waits, `order ${order} has been paid`).toMatchObject([{ node: "approved" }]);
    const answer = { signal: "Approved", payload: `approved ${order}`, wait: run.waits[0]?.id };
    let tries = 0;
    const { delivered } = await this.command(() => {
      tries++;
      return client.answer(runId, answer);
    });
    expect(delivered || tries > 1, `order ${order} takes its answer`).toBe(true);
  }

  private async command<Reply>(send: () => Promise<Reply>): Promise<Reply> {
    const reply = await this.insist(send);
    this.acknowledged++;
    return reply;
  }

  private async insist<Reply>(send: () => Promise<Reply>): Promise<Reply> {
    for (;;) {
      try {
        return await send();
      } catch (error) {
        if (this.state === "abandoned" || !(error instanceof ApiError)) throw error;
        if (error.status !== 0 && !(error.status === 503 && error.retryAfterMs)) throw error;
        this.setbacks.set(error.detail, (this.setbacks.get(error.detail) ?? 0) + 1);
        await sleep(100);
      }
    }
  }
}
