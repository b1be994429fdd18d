import { MILLISECONDS_IN, RUN_STATUSES, readBriefDuration } from "@signalbox/model";
import { useMemo } from "react";
import { useFilters } from "../ui/use-filters.ts";

export const PERIODS = [
  { value: "hour", label: "Last hour", hours: 1 },
  { value: "day", label: "Last 24 hours", hours: 24 },
  { value: "week", label: "Last 7 days", hours: 168 },
  { value: "month", label: "Last 30 days", hours: 720 },
] as const;

export const WAITING_TIMES = Object.entries({
  "1h": "an hour",
  "1d": "a day",
  "3d": "3 days",
  "1w": "a week",
  "30d": "30 days",
}).map(([value, time]) => ({ value, label: `Waiting over ${time}` }));

const toIso = (time: string | undefined) => (time && Date.parse(time) >= 0 ? new Date(time).toISOString() : undefined);

/** The filters in the URL, as the API takes them. A period counts back from the moment when it was chosen. */
export function useRunFilters() {
  const [{ q, pipeline, status, parent, within, from, to, endedFrom, tests, waited }] = useFilters("/runs");
  const since = useMemo(() => {
    const period = PERIODS.find(({ value }) => value === within);
    return period && new Date(Date.now() - period.hours * MILLISECONDS_IN.hours).toISOString();
  }, [within]);
  return {
    q,
    pipeline,
    parent,
    status: RUN_STATUSES.find((known) => known === status),
    from: since ?? toIso(from),
    to: toIso(to),
    waitingLongerThan: readBriefDuration(waited ?? "") && waited,
    endedFrom: toIso(endedFrom),
    tests: tests === "false" ? false : undefined,
  };
}
export type RunFilters = ReturnType<typeof useRunFilters>;
