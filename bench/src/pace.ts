import { setTimeout as sleep } from "node:timers/promises";
import type { JsonObject } from "@signalbox/model";
import { graph, ONE_DAY } from "@signalbox/testing/pipelines";
import { cpuMilliseconds, milliseconds } from "./measure.ts";
import { startMany, untilNone } from "./scale.ts";
import { type Signalbox, startSignalbox } from "./signalbox.ts";
import { percent, show, table } from "./table.ts";

const IDLE_MILLISECONDS = 5000;
const RATE = 1000;
const FEW_KEYS = 100;
const EMITS_IN_A_REQUEST = 1000;

const throttle = (name: string, limit: number, per: JsonObject) => ({ pace: { type: "throttle", name, limit, per } });

async function idleCpu({ server }: Signalbox): Promise<string> {
  const before = cpuMilliseconds(server.process?.pid);
  await sleep(IDLE_MILLISECONDS);
  return `${show(((cpuMilliseconds(server.process?.pid) - before) * 100) / IDLE_MILLISECONDS)}% of a core`;
}

/** Microseconds for each run that starts under a limit with a key, parks and ends. */
async function costWithKeys(box: Signalbox, count: number, keys: number): Promise<number> {
  const name = `Keys${keys}`;
  const hold = { type: "long-wait", signal: `End${keys}`, timeout: ONE_DAY };
  const file = graph({ got: { type: "receive-signal", signal: name }, hold }, "got -> hold");
  await box.server.publish({ ...file, settings: { concurrency: { limit: count, key: "{{ run.key }}" } } }, name);
  const took = await milliseconds(async () => {
    for (let sent = 0; sent < count; sent += EMITS_IN_A_REQUEST) {
      const emits = Array.from({ length: EMITS_IN_A_REQUEST }, (_, n) => ({ signal: name, key: (sent + n) % keys }));
      await box.http.post("/api/emit", emits);
    }
    await untilNone(box, name, "running");
    await box.emit({ signal: hold.signal });
    await untilNone(box, name, "waiting", "running");
  });
  return (took * 1000) / count;
}

export async function measurePace(count: number, databaseUrl?: string): Promise<void> {
  const box = await startSignalbox(databaseUrl);
  const row = table(`Pace, with ${show(count)} runs: ${box.name}`, "", "measured");
  try {
    const per = { value: 1, unit: "seconds" };
    const took = await milliseconds(async () => {
      await startMany(box, "Paced", throttle("paced", RATE, per), count);
      await untilNone(box, "Paced", "waiting", "running");
    });
    // The first span's worth passes at once.
    row(`share reached of ${show(RATE)} a second`, percent(((count - RATE) * 1000) / took / RATE));
    row(`µs for a run, with ${FEW_KEYS} concurrency keys`, await costWithKeys(box, count, FEW_KEYS));
    row("µs for a run, with a key for each", await costWithKeys(box, count, count));
    row("the server's CPU, with no run waiting", await idleCpu(box));
    await startMany(box, "Held", throttle("held", 1, ONE_DAY), count);
    row("the server's CPU, with all behind one Throttle", await idleCpu(box));
  } finally {
    await box.stop();
  }
}
