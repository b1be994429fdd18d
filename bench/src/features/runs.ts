import type { Json } from "@signalbox/model";
import { OFFICE_HOURS } from "@signalbox/model/calendar";
import { graph, type NodeSketches, sequence, unique, waitingFor } from "@signalbox/testing/pipelines";
import { check, inParallel } from "../measure.ts";
import { randomKey } from "../workloads.ts";
import { type Feature, finish, longWait, start } from "./feature.ts";

const rowsOf = (count: number): Json[] =>
  Array.from({ length: count }, (_, n) => ({ n, sku: randomKey(), price: n % 97 }));

function payloads(label: string, bytes: number, size: number, width: number): Feature {
  return {
    name: `cycle with a payload of ${label}`,
    size,
    async prepare(box, count) {
      const payload = rowsOf(Math.round(bytes / 55));
      const cycle = async () => {
        const key = randomKey();
        const id = await box.park(key);
        await box.emit({ signal: "Paid", key, payload });
        check((await box.output<Json[]>(id)).length === payload.length, id);
      };
      return () => inParallel(count, cycle, width);
    },
  };
}

/** One run over a list of rows, which finishes with how many it dealt with. */
function overRows(name: string, size: number, file: (child: string) => ReturnType<typeof graph>): Feature {
  return {
    name,
    size,
    async prepare(box, count) {
      const child = await box.server.publish(sequence({ done: finish("{{ start.payload }}") }));
      const [id, rows] = [await box.server.publish(file(child)), rowsOf(count)];
      return async () => check((await box.complete(id, rows)) === count, id);
    },
  };
}

const loopOver = (body: NodeSketches[string]) =>
  graph(
    {
      start,
      each: { type: "for-each", items: "{{ start.payload }}", concurrency: 16 },
      body,
      done: finish("{{ each.results.length }}"),
    },
    "start -> each -> done",
    "each:each -> body",
  );

/** The draft lowers a limit that is checked after a wait, which turns one run in a hundred. */
const REPLAY: Feature = {
  name: "replay of an ended run on a changed draft",
  size: 500,
  async prepare(box, count) {
    const signal = unique("S");
    const version = (limit: number) =>
      graph(
        {
          start,
          hold: longWait(signal, { key: "{{ start.payload.key }}" }),
          large: { type: "if", condition: `{{ hold.payload.amount >= ${limit} }}` },
          director: finish("director"),
          done: finish("done"),
        },
        "start -> hold -> large:false -> done",
        "large:true -> director",
      );
    const id = await box.server.publish(version(100));
    let made = 0;
    await inParallel(count, async () => {
      const [key, amount] = [randomKey(), made++ % 100];
      const { runId } = await box.start(id, { key });
      await box.emit({ signal, key, payload: { amount } });
      await box.output(runId);
    });
    const request = { params: { id }, body: { limit: count, draft: version(99) } };
    return async () => {
      const { same, different } = await box.server.client.request("POST /api/pipelines/:id/replay", request);
      check(different.length === count / 100 && same === count - different.length, id);
    };
  },
};

const UNDO: Feature = {
  name: "a child in a For Each, then its Undo",
  size: 500,
  async prepare(box, count) {
    const pipeline = await box.server.publish(sequence({ done: finish("{{ start.payload }}") }));
    const nodes = {
      start,
      each: { type: "for-each", items: "{{ start.payload }}", concurrency: 16 },
      book: { type: "call-pipeline", pipeline, payload: "{{ each.item }}" },
      drop: { type: "set", values: { dropped: "{{ book.output }}" } },
      stop: { type: "fail", message: "Sold out" },
    };
    const id = await box.server.publish(
      graph(nodes, "start -> each -> stop", "each:each -> book", "book:undo -> drop"),
    );
    return async () => {
      const { runId } = await box.start(id, rowsOf(count));
      check((await box.server.client.run(runId, { wait: 60_000 })).undone === true, runId);
    };
  },
};

const WORKING_TIME: Feature = {
  name: "run that waits for three working days",
  size: 500,
  async prepare(box, count) {
    const body = { timezone: "Europe/Berlin", hours: OFFICE_HOURS };
    await box.server.client.request("PUT /api/calendars/:name", { params: { name: "office" }, body });
    const duration = { value: 3, unit: "days", calendar: "office" };
    const id = await box.server.publish(sequence({ nap: { type: "delay", duration } }));
    return () => inParallel(count, async () => check((await box.start(id, {})).status === "waiting", id));
  },
};

export const RUN_FEATURES: Feature[] = [
  REPLAY,
  UNDO,
  WORKING_TIME,
  overRows("For Each of steps, each item", 2000, () =>
    loopOver({ type: "set", values: { last: "{{ each.item.n }}" } }),
  ),
  overRows("Call Pipeline in a For Each, each child", 500, (pipeline) =>
    loopOver({ type: "call-pipeline", pipeline, payload: "{{ each.item }}" }),
  ),
  overRows("Code in a For Each, each call", 100, () =>
    loopOver({ type: "code", code: "return input.price * 2;", input: "{{ each.item }}" }),
  ),
  overRows("expression (filter, sort, map), each row", 10_000, () =>
    sequence({
      done: finish(
        "{{ start.payload.filter(row => row.price >= 0).sort((a, b) => a.price - b.price).map(row => row.sku).length }}",
      ),
    }),
  ),
  payloads("1 KB", 1e3, 500, 64),
  payloads("100 KB", 1e5, 30, 8),
  payloads("8 MB", 8e6, 1, 1),
  {
    name: "saving and publishing, each node",
    size: 250,
    async prepare(box, count) {
      const adding = (n: number) => [
        `add${n}`,
        { type: "set", values: { [`v${n % 50}`]: `{{ start.payload.a + ${n} }}` } },
      ];
      const file = sequence(Object.fromEntries(Array.from({ length: count }, (_, n) => adding(n))));
      return async () => box.complete(await box.server.publish(file), { a: 1 });
    },
  },
  {
    name: "publishing and emitting to many pipelines, each",
    size: 100,
    prepare: async (box, count) => () =>
      inParallel(
        count,
        async () => {
          const signal = unique("S");
          await box.server.publish(waitingFor(signal));
          check((await box.emit({ signal, key: 1 })).outcome === "saved", signal);
        },
        1,
      ),
  },
];
