/* What the draft changes about a run as a whole: what starts it, which signals it handles, and how long it may take. */

import { type Declarations, type Duration, Fault, isSameJson, type JournalEntry, type Run } from "@signalbox/model";
import { type Calendars, endOf } from "@signalbox/model/calendar";
import { orFault } from "./decide.ts";
import type { Pair, Pairing } from "./pairing.ts";
import { turnsAt, unknownAt } from "./verdict.ts";
import { timeOf } from "./visit.ts";

export function checkTrigger(pairing: Pairing, pair: Pair, step: JournalEntry, models: Declarations["models"]): void {
  const { id, definition } = pair.draft;
  const [before, after] = [pairing.old.configOf(pair.old.id), pairing.draft.configOf(id)];
  if (!isSameJson(definition.signals?.(before), definition.signals?.(after)))
    throw turnsAt(id, "It no longer takes the signal that the run got, or takes it in another way.");
  if (definition.trigger?.kind !== "manual") return;
  const [refusedBefore, refusal] = [pairing.old, pairing.draft].map((side) =>
    orFault(() => side.checkPayload(step.output?.payload ?? null, models)),
  );
  if (refusal instanceof Fault && !refusedBefore) throw turnsAt(id, `It now refuses to start. ${refusal.message}`);
}

export function checkHandlers({ old, draft }: Pairing, { signal = "" }: JournalEntry): void {
  const [handler] = draft.handlers.get(signal) ?? [];
  if (handler !== undefined && !old.handlers.has(signal))
    throw turnsAt(handler, `It is new, and now handles the signal "${signal}" that the run got.`);
}

export function checkTimeLimits({ old, draft }: Pairing, run: Run, entry: JournalEntry, calendars?: Calendars): void {
  const limitsOf = ({ settings }: Pairing["old"]) => [settings.timeout, settings.budget];
  if (isSameJson(limitsOf(old), limitsOf(draft))) return;
  const began = Date.parse(run.startedAt);
  function lengthOf(limit: Duration | undefined): number {
    const end = orFault(() => (limit ? endOf(limit, began, calendars) : Number.POSITIVE_INFINITY));
    if (end instanceof Fault) throw unknownAt(null, end.message);
    return end - began;
  }
  const took = timeOf(entry) - began;
  const [timeoutBefore, timeout] = [lengthOf(old.settings.timeout), lengthOf(draft.settings.timeout)];
  if (entry.status === "timed-out" && timeout > timeoutBefore)
    throw unknownAt(null, "The run timed out, and may now go on for longer.");
  if (timeout < timeoutBefore && took >= timeout && entry.status !== "timed-out")
    throw turnsAt(null, "The run now passes the pipeline's timeout before it gets this far.");
  const budgets = [lengthOf(old.settings.budget), lengthOf(draft.settings.budget)];
  if (entry.kind === "step" && budgets[0] !== budgets[1] && took > Math.min(...budgets))
    throw unknownAt(null, "The budget is another, so the run would not pause for permission when it did.");
}
