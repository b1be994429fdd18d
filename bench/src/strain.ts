import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { EmitResult, JsonObject, PipelineFile, Run } from "@signalbox/model";
import { graph, ONE_DAY, sequence } from "@signalbox/testing/pipelines";
import { finish, start } from "./features/feature.ts";
import { check, inParallel, milliseconds, percentile, residentMegabytes } from "./measure.ts";
import { type Signalbox, startSignalbox } from "./signalbox.ts";
import { table } from "./table.ts";

const PROBE_EVERY = 20;
const PATIENT = { timeout: ONE_DAY, continueOnTimeout: true };
const numbers = (count: number) => Array.from({ length: count }, (_, index) => index);

/** Does `work` while other runs are started. Gives its seconds, their p99 and longest in ms, and the most memory in MB. */
export async function beside(box: Signalbox, work: () => Promise<unknown>): Promise<number[]> {
  const probes: Promise<number>[] = [];
  let megabytes = 0;
  // Probes do not wait for each other, so a stall counts for all who would have met it.
  const probing = setInterval(() => {
    probes.push(milliseconds(() => box.park(`probe-${probes.length}`)));
    megabytes = Math.max(megabytes, residentMegabytes(box.server.process?.pid));
  }, PROBE_EVERY);
  const took = await milliseconds(work).finally(() => clearInterval(probing));
  const times = await Promise.all(probes);
  return [took / 1000, percentile(times, 0.99), percentile(times, 1), megabytes];
}

const fanOut = (count: number, step: { type: string } & JsonObject, more = {}, ...paths: string[]) =>
  graph(
    {
      start,
      each: { type: "for-each", items: "{{ start.payload }}", concurrency: count },
      step,
      done: finish("{{ each.results.length }}"),
      ...more,
    },
    "start -> each -> done",
    "each:each -> step",
    ...paths,
  );

async function untilNone(box: Signalbox, query: string): Promise<void> {
  while ((await box.http.get<{ runs: Run[] }>(`/api/runs?${query}&limit=1`)).runs.length > 0) await sleep(100);
}

type Measure = (what: string, work: () => Promise<unknown>) => Promise<void>;

/** Each sets up something wide, and has the work on it measured. */
const CASES: Record<string, (box: Signalbox, count: number, measure: Measure) => Promise<void>> = {
  async children(box, count, measure) {
    const settings = { concurrency: { limit: 5 } };
    const pipeline = await box.server.publish({
      ...sequence({ hold: { type: "long-wait", signal: "Never", ...PATIENT } }),
      settings,
    });
    const { runId } = await box.start(
      await box.server.publish(fanOut(count, { type: "call-pipeline", pipeline })),
      numbers(count),
    );
    await measure(`cancel a parent of ${count} children`, async () => {
      await box.http.post(`/api/runs/${runId}/cancel`, {});
      await untilNone(box, `pipeline=${pipeline}&status=queued`);
    });
  },

  async emits(box, count, measure) {
    await box.server.publish(graph({ got: { type: "receive-signal", signal: "Listed" } }));
    const list = numbers(count).map((key) => ({ signal: "Listed", key }));
    let readReply = (): EmitResult[] => [];
    await measure(`a list of ${count} emits, each starting a run`, async () => {
      readReply = await box.http.postLarge("/api/emit", list);
    });
    const results = readReply();
    check(results.length === count && results.every(({ started }) => started.length === 1), results.length);
  },

  async retry(box, count, measure) {
    const more = {
      trip: { type: "long-wait", signal: "Trip", ...PATIENT },
      oops: { type: "set", values: { parsed: "{{ JSON.parse(Date.now() < trip.payload ? '' : '1') }}" } },
    };
    const file = fanOut(
      count,
      { type: "long-wait", signal: "Wide", key: "k", ...PATIENT },
      more,
      "start -> trip -> oops",
    );
    const pipeline = await box.server.publish(file);
    const { runId } = await box.start(pipeline, numbers(count));
    await measure(`fail a run with ${count} waits`, async () => {
      await box.emit({ signal: "Trip", payload: Date.now() + 1000 });
      await untilNone(box, `pipeline=${pipeline}&status=running`);
    });
    await sleep(1000);
    await measure("retry it", () => box.http.postLarge(`/api/runs/${runId}/retry`, {}));
    await measure("wake all its waits with one emit", async () => {
      await box.emit({ signal: "Wide", key: "k" });
      await untilNone(box, `pipeline=${pipeline}&status=running`);
      check((await box.output(runId)) === count, runId);
    });
  },

  async move(box, runs, measure) {
    const version = (name: string, key: string, output: string) =>
      sequence({ [name]: { type: "long-wait", signal: "Moved", key, ...PATIENT }, done: finish(output) });
    const pipeline = await box.server.publish(version("hold", "{{ run.id }}", "wrong"));
    await inParallel(runs, (index) => box.start(pipeline, index), 64);
    const moveAll = async (what: string, file: PipelineFile, nodes = {}) => {
      await box.server.publish(file, pipeline);
      await measure(`move ${runs} parked runs to a version that ${what}`, async () => {
        const moved = await box.server.client.move(pipeline, { nodes });
        check(moved.changed === runs, moved);
      });
    };
    await moveAll("has a fix after the wait", version("hold", "{{ run.id }}", "right"));
    await moveAll("reads an output from the journal", version("hold", "{{ run.id }}", "{{ start.payload }}"));
    await moveAll("renames the wait and changes its key", version("paid", "{{ start.payload }}", "right"), {
      hold: "paid",
    });
  },

  async keys(box, count, measure) {
    const pipeline = await box.server.publish(
      sequence({ all: { type: "wait-for-multiple", signal: "Keyed", keys: "{{ start.payload }}", ...PATIENT } }),
    );
    await measure(`open and cancel a wait for ${count} keys`, async () => {
      await box.http.post(`/api/runs/${(await box.start(pipeline, numbers(count))).runId}/cancel`, {});
    });
  },
};

/** The bytes on disk for each byte of 200-byte messages that a session appends to a variable. */
async function appendedMessages(box: Signalbox, count: number): Promise<number> {
  const nodes = {
    open: { type: "receive-signal", signal: "Say", session: true },
    hold: { type: "long-wait", signal: "Close", ...PATIENT },
    on: { type: "on-signal", signal: "Say" },
    add: { type: "set", values: { all: "{{ [...(vars.all ?? []), on.payload] }}" } },
  };
  await box.server.publish(graph(nodes, "open -> hold", "on -> add"));
  const { data } = box.server;
  const onDisk = () => readdirSync(data).reduce((sum, name) => sum + statSync(join(data, name)).size, 0);
  const say = (index: number) => box.emit({ signal: "Say", key: "k", payload: `${index}`.padEnd(198, "x") });
  await inParallel(count, say, 1);
  // A stop empties SQLite's log, whose size has a bound of its own.
  await box.server.kill("SIGTERM");
  return onDisk() / (count * 200);
}

async function onNewServer(databaseUrl: string | undefined, work: (box: Signalbox) => Promise<void>): Promise<void> {
  const box = await startSignalbox(databaseUrl);
  await work(box).finally(() => box.stop());
}

export async function measureStrain(count: number, newDatabase?: () => Promise<string>, only?: string): Promise<void> {
  const row = table(
    "Wide work beside other requests",
    "work",
    "store",
    "seconds",
    "others' p99, ms",
    "longest, ms",
    "most memory, MB",
  );
  for (const [name, setUp] of Object.entries(CASES)) {
    for (const database of only && only !== name ? [] : [undefined, ...(newDatabase ? [newDatabase] : [])]) {
      await onNewServer(await database?.(), (box) =>
        setUp(box, count, async (what, work) =>
          row(what, database ? "PostgreSQL" : "SQLite", ...(await beside(box, work))),
        ),
      );
    }
  }
  if (only && only !== "messages") return;
  const messages = table("A session that appends each message to a variable", "messages", "times their size on disk");
  await onNewServer(undefined, async (box) => messages(count / 10, await appendedMessages(box, count / 10)));
}
