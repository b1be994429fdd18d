import { setTimeout as sleep } from "node:timers/promises";
import { graph, milliseconds as lasting, sequence, unique } from "@signalbox/testing/pipelines";
import { finish } from "./features/feature.ts";
import { check, cpuMilliseconds, inParallel, milliseconds, percentile, perSecond } from "./measure.ts";
import { type Signalbox, startSignalbox } from "./signalbox.ts";
import { show, table } from "./table.ts";

const JOBS_AT_ONCE = 200;
const EMITS_IN_A_REQUEST = 1000;
const IDLE_MILLISECONDS = 2000;
const TIMER_MILLISECONDS = 20;

/** A new queue, with a pipeline of the same name that puts its payload there and finishes with the result. */
async function newQueue({ server }: Signalbox): Promise<string> {
  const queue = unique("q");
  const job = { type: "job", queue, input: "{{ start.payload }}" };
  return server.publish(sequence({ job, done: finish("{{ job.result }}") }), queue);
}

async function untilCompleted(box: Signalbox, queue: string, count: number): Promise<void> {
  for (;;) {
    const { queues } = await box.http.get<{ queues: { name: string; completed: number }[] }>("/api/queues");
    if (queues.find(({ name }) => name === queue)?.completed === count) return;
    await sleep(10);
  }
}

/** From the first start to the last result on disk. Each job is a run of its own, started by a request of its own. */
export async function jobsPerSecond(box: Signalbox, count: number): Promise<number> {
  const queue = await newQueue(box);
  const worker = box.server.client.work<number>(queue, ({ input }) => input + 1, { concurrency: JOBS_AT_ONCE });
  let ids: string[] = [];
  const rate = await perSecond(count, async () => {
    ids = await inParallel(count, async (n) => (await box.start(queue, n)).runId);
    await untilCompleted(box, queue, count);
  });
  await inParallel(count, async (n) => check((await box.output(ids[n] as string)) === n + 1, ids[n]));
  await worker.stop();
  return rate;
}

/** One at a time: the milliseconds from sending a start until a waiting worker's handler has its job. */
export async function idleLatencies(box: Signalbox, count: number, workersAt = box): Promise<number[]> {
  const queue = await newQueue(box);
  let arrived = () => {};
  const worker = workersAt.server.client.work(queue, () => arrived(), { concurrency: 2 });
  const one = async () => {
    await sleep(12);
    const handled = new Promise<void>((resolve) => (arrived = resolve));
    return milliseconds(() => Promise.race([handled, box.start(queue).then(() => handled)]));
  };
  return inParallel(count, one, 1).finally(() => worker.stop());
}

/** How late a short Delay ends. */
async function timerLateness(box: Signalbox): Promise<number> {
  const took = await inParallel(25, () => milliseconds(() => box.complete("timer")), 1);
  return percentile(took, 0.5) - TIMER_MILLISECONDS;
}

async function fillQueue(box: Signalbox, queue: string, count: number): Promise<void> {
  const nodes = { got: { type: "receive-signal", signal: queue }, job: { type: "job", queue } };
  await box.server.publish(graph(nodes, "got -> job"));
  const emits = Array.from({ length: EMITS_IN_A_REQUEST }, () => ({ signal: queue }));
  for (let sent = 0; sent < count; sent += emits.length) await box.http.post("/api/emit", emits);
}

export async function measureJobs(queued: number, databaseUrl?: string): Promise<void> {
  const box = await startSignalbox(databaseUrl);
  const count = Math.min(queued / 2, 6000);
  const figures = async () => {
    const rate = await jobsPerSecond(box, count);
    const took = await idleLatencies(box, 100);
    const lateness = await timerLateness(box);
    const page = await milliseconds(() => box.http.get("/api/queues"));
    const before = cpuMilliseconds(box.server.process?.pid);
    await sleep(IDLE_MILLISECONDS);
    return {
      "jobs a second, from start to result": rate,
      "from a start to an idle worker, p50, ms": percentile(took, 0.5),
      "the same, p99": percentile(took, 0.99),
      "a timer's lateness, p50, ms": lateness,
      "the list of queues, ms": page,
      "the idle server's CPU, % of a core":
        ((cpuMilliseconds(box.server.process?.pid) - before) * 100) / IDLE_MILLISECONDS,
    };
  };
  try {
    await box.server.publish(sequence({ pause: { type: "delay", duration: lasting(TIMER_MILLISECONDS) } }), "timer");
    await jobsPerSecond(box, count);
    const alone = await figures();
    await fillQueue(box, "Backlog", queued);
    const beside = await figures();
    const row = table(`Jobs: ${box.name}`, "", "alone", `beside a queue of ${show(queued)}`);
    for (const name of Object.keys(alone) as (keyof typeof alone)[]) row(name, alone[name], beside[name]);
    const worker = box.server.client.work("Backlog", () => null, { concurrency: JOBS_AT_ONCE });
    row(
      "jobs a second, emptying that queue",
      "",
      await perSecond(queued, () => untilCompleted(box, "Backlog", queued)),
    );
    await worker.stop();
    if (!databaseUrl) return;
    const other = await startSignalbox(databaseUrl);
    const across = await idleLatencies(box, 100, other).finally(() => other.stop());
    row("from a start to an idle worker on another instance, p50, ms", percentile(across, 0.5), "");
  } finally {
    await box.stop();
  }
}
