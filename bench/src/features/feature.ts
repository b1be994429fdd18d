import type { JsonObject } from "@signalbox/model";
import { ONE_DAY } from "@signalbox/testing/pipelines";
import type { Signalbox } from "../signalbox.ts";

/** One row of the wide table. It is timed at `size` items and at ten times that. */
export interface Feature {
  name: string;
  size: number;
  /** Sets the scene, and gives the work to time, which checks its own result. */
  prepare(box: Signalbox, count: number): Promise<() => Promise<unknown>>;
}

export const start = { type: "manual" };
export const finish = (output: string) => ({ type: "finish", output });
export const patient = { timeout: ONE_DAY, continueOnTimeout: true };
export const longWait = (signal: string, more: JsonObject = {}) => ({ type: "long-wait", signal, ...patient, ...more });
