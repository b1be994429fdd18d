import { Fault } from "@signalbox/model";
import type { Arrival } from "../../decision.ts";
import { ENDINGS } from "../../parts/endings.ts";

const NAMED_IN_MESSAGE = 20;

/** Throws unless every run that an emit started has completed. */
export function requireCompletion(arrivals: (Arrival | undefined)[]): void {
  const failed = arrivals.flatMap((arrival) =>
    arrival && "run" in arrival && arrival.status !== "completed" ? arrival : [],
  );
  if (failed.length === 0) return;
  const accounts = failed
    .slice(0, NAMED_IN_MESSAGE)
    .map(
      ({ pipeline, status, error }) =>
        `"${pipeline}" ${ENDINGS[status]}${status === "failed" && error ? ` (${error.message})` : ""}`,
    );
  if (failed.length > accounts.length) accounts.push(`and ${failed.length - accounts.length} more`);
  throw new Fault("subscriber-failed", `Not every subscriber completed: ${accounts.join("; ")}.`, 422, {
    failures: failed.map(({ pipeline, run, status }) => ({ pipeline, runId: run, status })),
  });
}
