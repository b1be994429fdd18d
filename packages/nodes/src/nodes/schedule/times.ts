import { Cron } from "croner";
import { plainCron } from "./cron-dialects.ts";

export interface ScheduleConfig {
  cron: string;
  timezone: string;
}

/**
 * The first time of a schedule after `afterMs`, or null if there is none. A set time of day comes once on the day
 * that clocks go back, and just after the gap on the day that they go forward. A pattern with `*` or a step in its
 * time fields is an interval, and follows real time.
 */
export function nextScheduleTime({ cron, timezone }: ScheduleConfig, afterMs: number): number | null {
  const job = new Cron(plainCron(cron), {
    timezone,
    sloppyRanges: true,
    mode: "5-or-6-parts",
    fixedTimeRule: "no-wildcard",
  });
  return job.nextRun(new Date(afterMs))?.getTime() ?? null;
}
