import {
  END_STATUSES,
  Fault,
  LIVE_STATUSES,
  type RunStatus,
  readBriefDuration,
  toMilliseconds,
} from "@signalbox/model";
import type { RunFilters } from "@signalbox/model/api";
import { instantOf } from "@signalbox/model/time";
import type { RunFilter } from "@signalbox/store";

export type BulkAction = "cancel" | "retry";

const CHANGED_BY: Record<BulkAction | "erase" | "move", readonly RunStatus[]> = {
  cancel: LIVE_STATUSES,
  retry: ["failed"],
  move: [...LIVE_STATUSES, "failed"],
  erase: END_STATUSES,
};

export const timeOf = (text: string | undefined) => (text === undefined ? undefined : instantOf(text));

/** Refuses to change every run by accident. Neither a blank text nor leaving out test runs picks any. */
export function requireFilter({ tests: _, ...filters }: RunFilters, action: string): void {
  if (Object.values(filters).some((value) => String(value ?? "").trim() !== "")) return;
  throw new Fault("no-filter", `Give a filter or, to ${action} every run, \`all: true\`.`);
}

/** The API's filters as the store takes them. With an action, only the runs that it would change. */
export function toRunFilter(
  { pipeline, status, key, parent, q, from, to, endedFrom, tests, waitingLongerThan }: RunFilters,
  action?: keyof typeof CHANGED_BY,
): RunFilter {
  const statuses = action ? CHANGED_BY[action].filter((one) => one === (status ?? one)) : status && [status];
  const waited = readBriefDuration(waitingLongerThan ?? "");
  const waitingBefore = waited && Math.max(Date.now() - toMilliseconds(waited), 0);
  return {
    waitingBefore,
    pipeline,
    statuses,
    key,
    parent,
    q,
    from: timeOf(from),
    to: timeOf(to),
    endedFrom: timeOf(endedFrom),
    tests,
  };
}
