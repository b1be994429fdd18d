import { randomBytes } from "node:crypto";
import { check, inParallel, milliseconds, perSecond } from "./measure.ts";

export const STEPS = 20;

/** An engine behind HTTP, doing the work that all are compared on. */
export interface Contender {
  name: string;
  /** Starts a run that waits on this key, and gives its id. */
  park(key: string): Promise<string>;
  signal(key: string, id: string, payload: { n: number }): Promise<unknown>;
  /** Waits for the run's end, and gives the signal's payload. */
  result(id: string): Promise<{ n: number }>;
  /** Runs `STEPS` recorded steps that each add one, and gives the sum. */
  steps(key: string): Promise<number>;
  stop(): Promise<void>;
}

/** Random, as order numbers from elsewhere are to an index: rising keys would flatter every engine. */
export const randomKey = (): string => `order-${randomBytes(8).toString("hex")}`;

/** Cycles a second: start all the runs, signal each, then read and check each result. */
export function parkAndResume(contender: Contender, count: number): Promise<number> {
  const keys = Array.from({ length: count }, randomKey);
  return perSecond(count, async () => {
    const ids = await inParallel(count, (n) => contender.park(keys[n] as string));
    await inParallel(count, (n) => contender.signal(keys[n] as string, ids[n] as string, { n }));
    await inParallel(count, async (n) => {
      const result = await contender.result(ids[n] as string);
      check(result.n === n, result);
    });
  });
}

/** For parked runs, one at a time: the milliseconds from sending the signal to having the result. */
export async function latencies(contender: Contender, count: number): Promise<number[]> {
  const keys = Array.from({ length: count }, randomKey);
  const ids = await inParallel(count, (n) => contender.park(keys[n] as string));
  // Some engines reply to a start before the run has reached its wait.
  await new Promise((resolve) => setTimeout(resolve, 1000));
  const one = (n: number) =>
    milliseconds(async () => {
      await contender.signal(keys[n] as string, ids[n] as string, { n });
      const result = await contender.result(ids[n] as string);
      check(result.n === n, result);
    });
  return inParallel(count, one, 1);
}

export function stepsPerSecond(contender: Contender, runs: number): Promise<number> {
  return perSecond(runs * STEPS, () =>
    inParallel(runs, async () => {
      const sum = await contender.steps(randomKey());
      check(sum === STEPS, sum);
    }),
  );
}
