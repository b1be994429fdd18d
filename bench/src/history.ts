import { Engine } from "@signalbox/engine";
import { type JsonObject, MILLISECONDS_IN } from "@signalbox/model";
import { NODE_DEFINITIONS } from "@signalbox/nodes";
import { openSqliteStore } from "@signalbox/store";
import { graph, sequence } from "@signalbox/testing/pipelines";

/*
 * A month of history, made by the engine on a clock that is set back. It is laid out to be hard to search: one
 * pipeline has half of the runs, the tenant "large" has just the other half, and what is rare is among the oldest.
 */

const PIPELINES = 20;
const RUNS_AT_ONCE = 1000;
const DELAYS_IN_A_RUN = 1000;
export const KEYS_IN_ONE_WAIT = 10_000;
const BY = { kind: "token", name: "bench" } as const;
const days = (value: number) => ({ value, unit: "days" });

export const keyOf = (number: number): string => `order-${number}`;
const isParked = (number: number): boolean => number % 20 < 2;
const pipelineOf = (number: number) => `orders-${number % 2 === 0 ? 0 : 1 + (((number - 1) / 2) % (PIPELINES - 1))}`;

const numbers = (count: number, from = 0) => Array.from({ length: count }, (_, index) => from + index);

async function publishAll(engine: Engine): Promise<void> {
  const waiting = { signal: "Paid", timeout: days(90), continueOnTimeout: true };
  const order = sequence({
    paid: { type: "long-wait", key: "{{ start.payload.key }}", ...waiting },
    done: { type: "finish", output: "{{ paid.payload }}" },
  });
  for (const number of numbers(PIPELINES)) await engine.publish(`orders-${number}`, order, BY);
  const each = { type: "for-each", items: numbers(DELAYS_IN_A_RUN), concurrency: DELAYS_IN_A_RUN };
  const others = {
    failing: sequence({ oops: { type: "fail", message: "Out of stock" } }),
    gathering: sequence({ all: { type: "wait-for-multiple", keys: "{{ start.payload.keys }}", ...waiting } }),
    // Its deadlines come before all of the inbox's.
    sleeping: graph(
      { start: { type: "manual" }, each, nap: { type: "delay", duration: days(45) } },
      "start -> each",
      "each:each -> nap",
    ),
  };
  for (const [id, file] of Object.entries(others)) await engine.publish(id, file, BY);
}

/** Adds this many runs, a tenth of them parked, and a delay for each of those, to the SQLite database in a folder. */
export async function writeHistory(folder: string, runs: number): Promise<void> {
  const month = 30 * MILLISECONDS_IN.days;
  const began = Date.now() - month;
  let now = began;
  const store = await openSqliteStore({ folder, now: () => now });
  const engine = new Engine({ nodes: NODE_DEFINITIONS, store, alarm: null, linkTo: (waitId) => waitId });
  const start = (pipeline: string, payload: JsonObject = {}, metadata?: JsonObject) =>
    engine.startRun({ pipeline, payload, metadata, by: BY });
  await publishAll(engine);

  for (const _ of numbers(5)) await start("failing", {}, { tenant: "large" });
  await start("gathering", { keys: numbers(KEYS_IN_ONE_WAIT).map((number) => `part-${number}`) });
  await engine.declareSignal("Unheard", { params: [] });
  await engine.emit([{ signal: "Unheard" }], BY);
  for (const _ of numbers(Math.ceil(runs / 10 / DELAYS_IN_A_RUN))) await start("sleeping");

  // No more at once than leaves every hour some runs.
  const atOnce = Math.min(RUNS_AT_ONCE, Math.ceil(runs / (month / MILLISECONDS_IN.hours)));
  for (let first = 0; first < runs; first += atOnce) {
    const batch = numbers(Math.min(atOnce, runs - first), first);
    now = began + Math.floor((month * first) / runs);
    const metadataOf = (number: number) => ({ tenant: number % 2 === 1 ? "large" : `tenant-${number % 1000}` });
    await Promise.all(batch.map((number) => start(pipelineOf(number), { key: keyOf(number) }, metadataOf(number))));
    now += Math.floor((month * batch.length) / runs / 2);
    const paid = batch.filter((number) => !isParked(number));
    // One that is not narrowed is also saved for each of the other pipelines.
    const narrowing = (number: number) => (number % 200 === 2 ? undefined : pipelineOf(number));
    const emits = paid.map((number) => ({ signal: "Paid", key: keyOf(number), pipeline: narrowing(number) }));
    await engine.emit(emits, BY);
    await engine.tick();
  }
  await engine.stop();
  await store.close();
}
