import { sequence } from "@signalbox/testing/pipelines";
import { finish } from "./features/feature.ts";
import { check, inParallel, milliseconds, percentile } from "./measure.ts";
import { startSignalbox } from "./signalbox.ts";
import { percent, table } from "./table.ts";

const ROUNDS = 5;
const ROW = { table: "counters", key: "invoice" };

/** Runs that each take a number from one counter, beside the same runs without that step. The rounds take turns. */
export async function measureCounter(count: number): Promise<void> {
  const row = table("One counter for all runs, on SQLite", "runs/s without it", "runs/s with it", "speed kept");
  const box = await startSignalbox();
  try {
    const plain = await box.server.publish(sequence({ done: finish("{{ start.payload }}") }));
    const counting = await box.server.publish(
      sequence({ next: { type: "table", ...ROW, op: "add" }, done: finish("{{ next.value }}") }),
    );
    const speedOf = async (id: string) =>
      (count * 1000) / (await milliseconds(() => inParallel(count, () => box.complete(id, 1))));
    const speeds: [number[], number[]] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      speeds[0].push(await speedOf(plain));
      speeds[1].push(await speedOf(counting));
    }
    const { value } = await box.server.client.request("GET /api/tables/:table/:key", { params: ROW });
    check(value === ROUNDS * count, value);
    const [without, withIt] = [percentile(speeds[0], 0.5), percentile(speeds[1], 0.5)];
    row(without, withIt, percent(withIt / without));
  } finally {
    await box.stop();
  }
}
