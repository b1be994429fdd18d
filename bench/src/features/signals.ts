import { graph, sequence, unique, waitingFor } from "@signalbox/testing/pipelines";
import { check, inParallel } from "../measure.ts";
import type { Signalbox } from "../signalbox.ts";
import { randomKey } from "../workloads.ts";
import { type Feature, finish, longWait, patient, start } from "./feature.ts";

const keysFor = (count: number) => Array.from({ length: count }, randomKey);

/** One run gathers a signal for each key, and finishes with how many it got. */
function gathering(name: string, file: (signal: string) => ReturnType<typeof graph>, send = emitEach): Feature {
  return {
    name,
    size: 1000,
    async prepare(box, count) {
      const [signal, keys] = [unique("Done"), keysFor(count)];
      const id = await box.server.publish(file(signal));
      return async () => {
        const { runId } = await box.start(id, keys);
        await inParallel(count, (n) => send(box, { signal, key: keys[n] as string, payload: { n } }, runId));
        const got = await box.output(runId);
        check(got === count, got);
      };
    },
  };
}

type Send = (
  box: Signalbox,
  fields: { signal: string; key: string; payload: { n: number } },
  runId: string,
) => Promise<unknown>;
const emitEach: Send = (box, fields) => box.emit(fields);
const answerEach: Send = (box, fields, runId) => box.http.post(`/api/runs/${runId}/signal`, fields);

const waitForAll = (signal: string) =>
  sequence({
    all: { type: "wait-for-multiple", signal, keys: "{{ start.payload }}", ...patient },
    done: finish("{{ Object.keys(all.payload).length }}"),
  });

const loopOfWaits = (signal: string) =>
  graph(
    {
      start,
      each: { type: "for-each", items: "{{ start.payload }}", concurrency: 10_000, result: "{{ hold.payload }}" },
      hold: longWait(signal, { key: "{{ each.item }}" }),
      done: finish("{{ each.results.length }}"),
    },
    "start -> each -> done",
    "each:each -> hold",
  );

export const SIGNAL_FEATURES: Feature[] = [
  {
    name: "early signal, then its run",
    size: 500,
    async prepare(box, count) {
      const keys = keysFor(count);
      return async () => {
        await inParallel(count, (n) => box.emit({ signal: "Paid", key: keys[n], payload: n }));
        await inParallel(count, async (n) => check((await box.complete("cycle", { key: keys[n] as string })) === n, n));
      };
    },
  },
  {
    name: "batch emit, each resuming a run",
    size: 500,
    async prepare(box, count) {
      const keys = keysFor(count);
      const ids = await inParallel(count, (n) => box.park(keys[n] as string));
      return async () => {
        await box.http.post(
          "/api/emit",
          keys.map((key) => ({ signal: "Paid", key })),
        );
        await box.output(ids.at(-1) as string);
      };
    },
  },
  gathering("Wait for Multiple, each key", waitForAll),
  gathering("Wait for Multiple, each Answer", waitForAll, answerEach),
  gathering("For Each of waits, each item", loopOfWaits),
  {
    name: "race of three, start to result",
    size: 500,
    async prepare(box, count) {
      const branches = ["a", "b", "c"].map((name) => ({ name, signal: unique("S"), key: "{{ start.payload }}" }));
      const id = await box.server.publish(
        sequence({ race: { type: "wait-for-any", branches, ...patient }, done: finish("{{ race.winner }}") }),
      );
      return () =>
        inParallel(count, async (n) => {
          const [key, { name, signal }] = [randomKey(), branches[n % 3] as (typeof branches)[number]];
          const { runId } = await box.start(id, key);
          await box.emit({ signal, key });
          check((await box.output(runId)) === name, runId);
        });
    },
  },
  {
    name: "session, each message",
    size: 1000,
    async prepare(box, count) {
      const [signal, close] = [unique("Input"), unique("Close")];
      const nodes = {
        opened: { type: "receive-signal", signal, session: true },
        idle: {
          type: "wait-for-any",
          ...patient,
          branches: [
            { name: "more", signal },
            { name: "close", signal: close },
          ],
        },
        done: finish("{{ vars.seen }}"),
        message: { type: "on-signal", signal },
        tally: { type: "set", values: { seen: "{{ (vars.seen ?? 0) + 1 }}" } },
      };
      await box.server.publish(graph(nodes, "opened -> idle:more -> idle:close -> done", "message -> tally"));
      return async () => {
        const results = await inParallel(count, (n) => box.emit({ signal, key: "chat", payload: { n } }));
        await box.emit({ signal: close, key: "chat" });
        const seen = await box.output(results.flatMap(({ started }) => started)[0] as string);
        check(seen === count, seen);
      };
    },
  },
  {
    name: "Wait for completion of three subscribers",
    size: 300,
    async prepare(box, count) {
      const signal = unique("Rebuild");
      for (const _ of [1, 2, 3])
        await box.server.publish(graph({ got: { type: "receive-signal", signal }, done: finish("ok") }, "got -> done"));
      const id = await box.server.publish(
        sequence({
          tell: { type: "emit-signal", signal, waitForCompletion: true },
          done: finish("{{ tell.started.length }}"),
        }),
      );
      return () => inParallel(count, async () => check((await box.complete(id)) === 3, id));
    },
  },
  {
    name: "queued run under a concurrency limit of 5",
    size: 300,
    async prepare(box, count) {
      const [signal, keys] = [unique("S"), keysFor(count)];
      const id = await box.server.publish({ ...waitingFor(signal), settings: { concurrency: { limit: 5 } } });
      return async () => {
        const runs = await inParallel(count, (n) => box.start(id, { key: keys[n] as string }));
        await inParallel(count, (n) => box.emit({ signal, key: keys[n] }));
        await inParallel(count, (n) => box.output(runs[n]?.runId as string));
      };
    },
  },
];
