import { readFileSync } from "node:fs";
import type { TestPostgres } from "@signalbox/testing/postgres";
import { cpuMilliseconds, inTurns } from "./measure.ts";
import { type Signalbox, startSignalbox } from "./signalbox.ts";
import { percent, table } from "./table.ts";
import { type Contender, parkAndResume } from "./workloads.ts";

const RUNS = 5000;

/** Each request goes to the next instance, as from a load balancer. */
function balanced(boxes: Signalbox[]): Contender {
  let turn = 0;
  const next = () => boxes[turn++ % boxes.length] as Signalbox;
  return {
    name: `${boxes.length}`,
    park: (key) => next().park(key),
    signal: (key, id, payload) => next().signal(key, id, payload),
    result: (id) => next().result(id),
    steps: () => next().steps(),
    stop: async () => void (await Promise.all(boxes.map((box) => box.stop()))),
  };
}

/** The CPU time of each of the database's processes. */
function databaseCpu(postgres: TestPostgres): Map<number, number> {
  const { pid } = postgres;
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").trim().split(" ").map(Number);
  return new Map(children.map((child) => [child, cpuMilliseconds(child)]));
}

export async function measureCluster(postgres: TestPostgres): Promise<void> {
  const [alone, shared] = [await postgres.newDatabase(), await postgres.newDatabase()];
  const sides = [
    balanced([await startSignalbox(alone)]),
    balanced([await startSignalbox(shared), await startSignalbox(shared)]),
  ];
  try {
    for (const side of sides) await parkAndResume(side, RUNS);
    const rates = await inTurns(sides.map((side) => () => parkAndResume(side, RUNS)));
    const row = table(
      "A cluster on PostgreSQL",
      "instances",
      "cycles a second",
      "of one instance",
      "database CPU a cycle, µs",
    );
    for (const [index, side] of sides.entries()) {
      const before = databaseCpu(postgres);
      await parkAndResume(side, RUNS);
      const spent = [...databaseCpu(postgres)].reduce((sum, [pid, cpu]) => sum + cpu - (before.get(pid) ?? 0), 0);
      const rate = rates[index] ?? 0;
      row(side.name, rate, percent(rate / (rates[0] ?? 0)), (spent * 1000) / RUNS);
    }
  } finally {
    await Promise.all(sides.map((side) => side.stop()));
  }
}
