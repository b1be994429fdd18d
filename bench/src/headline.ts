import { startFloor } from "./floor.ts";
import { inTurns, percentile } from "./measure.ts";
import { startSignalbox } from "./signalbox.ts";
import { percent, table } from "./table.ts";
import { latencies, parkAndResume, stepsPerSecond } from "./workloads.ts";

const RUNS = 10_000;

export async function measureHeadline(): Promise<void> {
  const [signalbox, floor] = [await startSignalbox(), await startFloor()];
  try {
    for (const side of [signalbox, floor]) await parkAndResume(side, RUNS / 2);
    const [own = 0, least = 0] = await inTurns(
      [signalbox, floor].map((side) => () => parkAndResume(side, RUNS)),
      5,
    );
    const row = table("Beside the floor", "work", "Signalbox", "the floor", "share");
    row("park and resume, cycles a second", own, least, percent(own / least));
    const [ownTimes, leastTimes] = [await latencies(signalbox, 500), await latencies(floor, 500)];
    for (const share of [0.5, 0.99]) {
      row(
        `signal to finished run, p${share * 100}, ms`,
        percentile(ownTimes, share),
        percentile(leastTimes, share),
        "",
      );
    }
    const [steps = 0] = await inTurns([() => stepsPerSecond(signalbox, 4000)]);
    row("recorded steps a second", steps, "", "");
  } finally {
    await Promise.all([signalbox.stop(), floor.stop()]);
  }
}
