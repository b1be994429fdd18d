import { LIVE_STATUSES, type RunStatus } from "@signalbox/model";
import type { RunFilters } from "@signalbox/model/api";
import { instantOf } from "@signalbox/model/time";
import type { RunFilter } from "@signalbox/store";

export type BulkAction = "cancel" | "retry";

const CHANGED_BY: Record<BulkAction, readonly RunStatus[]> = { cancel: LIVE_STATUSES, retry: ["failed"] };

export const timeOf = (text: string | undefined) => (text === undefined ? undefined : instantOf(text));

/** The API's filters as the store takes them. With an action, only the runs that it would change. */
export function toRunFilter(
  { pipeline, status, key, parent, q, from, to }: RunFilters,
  action?: BulkAction,
): RunFilter {
  const statuses = action ? CHANGED_BY[action].filter((one) => one === (status ?? one)) : status && [status];
  return { pipeline, statuses, key, parent, q, from: timeOf(from), to: timeOf(to) };
}
