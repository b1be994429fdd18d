import { readFileSync } from "node:fs";

export const CONNECTIONS = 64;

/** Calls `work` for each index below `count`, `width` at a time. */
export async function inParallel<Result>(count: number, work: (index: number) => Promise<Result>, width = CONNECTIONS) {
  const results: Result[] = [];
  let taken = 0;
  const worker = async () => {
    while (taken < count) {
      const index = taken++;
      results[index] = await work(index);
    }
  };
  await Promise.all(Array.from({ length: width }, worker));
  return results;
}

export async function milliseconds(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

export const perSecond = async (count: number, work: () => Promise<unknown>): Promise<number> =>
  (count * 1000) / (await milliseconds(work));

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(Math.floor(values.length * share), values.length - 1)] ?? Number.NaN;
}

export const median = (values: number[]): number => percentile(values, 0.5);

/** The median of each measurement. They take turns, so that a slow spell of the machine falls on all alike. */
export async function inTurns(measurements: (() => Promise<number>)[], rounds = 3): Promise<number[]> {
  const results = measurements.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, measure] of measurements.entries()) results[index]?.push(await measure());
  }
  return results.map(median);
}

/** A wrong result makes its timing worthless. */
export function check(holds: boolean, got: unknown): void {
  if (!holds) throw new Error(`A result was wrong: ${JSON.stringify(got)?.slice(0, 600)}`);
}

/* These read Linux's /proc. */

export function residentMegabytes(pid: number | undefined): number {
  return Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmRSS:\s*(\d+)/)?.[1]) / 1024;
}

export function cpuMilliseconds(pid: number | undefined): number {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]?.split(" ") ?? [];
  return (Number(fields[11]) + Number(fields[12])) * 10;
}
