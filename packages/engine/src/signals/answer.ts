import { type Actor, type Answer, type AnswerResult, Fault, toKey } from "@signalbox/model";
import type { Batch } from "../batch/batch.ts";
import { resumeFromBudget } from "../runs/budget.ts";
import { type LoadedRun, requireRun } from "../runs/loaded-run.ts";
import { parkId, placeOf } from "../runs/parks.ts";
import { isOwnId, ownerOf } from "../storage/keys.ts";
import { deliver, timeOut } from "./deliver.ts";
import { checkPayload, type Emission, messageOf } from "./emit.ts";
import { isForHandler, sendToHandler } from "./send.ts";
import { canTake, findOpen, matches, type OpenEntry, takersInRun } from "./wait-rows.ts";

function findWait(run: LoadedRun, waitId: string): OpenEntry | undefined {
  const row = isOwnId(waitId) && ownerOf(waitId) === run.id ? run.batch.waits.get(waitId, run.id) : undefined;
  return row && findOpen(run.batch, row);
}

/** Gives a signal to the oldest open wait of one run that matches, now or never. One that loses leaves nothing. */
export function answer(batch: Batch, runId: string, given: Answer, by: Actor): AnswerResult {
  const { signal, payload = {}, wait } = given;
  const key = given.key === undefined ? undefined : toKey(given.key);
  const run = requireRun(batch, runId);
  const lost = (reason: string) => ({ runId, delivered: false, reason });
  if (!run.reachable) return lost(`The run has already ended (${run.live ? "timed-out" : run.row.status}).`);

  const pinned = wait === undefined ? undefined : findWait(run, wait);
  const fits = pinned && canTake(pinned) && matches({ signal, key }, pinned.body);
  const [entry] = wait === undefined ? takersInRun(run, { signal, key }, true) : fits ? [pinned] : [];
  if (entry) {
    checkPayload(batch.catalog, signal, payload);
    const id = batch.newId();
    const origin = { by, metadata: run.body.metadata, lineage: {} };
    const emission: Emission = {
      firingId: id,
      id,
      signal,
      key: entry.body.key ?? null,
      payload,
      cleanup: true,
      keepFor: 0,
      origin,
    };
    if (isForHandler(run, emission)) sendToHandler(run, emission, [entry]);
    else deliver(entry, entry.index, messageOf(emission));
  }
  const resumed = (wait ?? run.state.pausedAt) === run.state.pausedAt && resumeFromBudget(run, signal, by);
  if (entry || resumed) return { runId, delivered: true };
  if (wait !== undefined && !(pinned && canTake(pinned)))
    return lost("That wait has already been answered or has timed out.");
  return lost(`The run has no open wait for "${signal}"${key === undefined ? "" : ` with the key "${key}"`}.`);
}

/** An operator times a wait out now, skips a delay, or moves a deadline. */
export function setDeadline(batch: Batch, waitId: string, deadline: number | "now", by: Actor): void {
  const run = requireRun(batch, ownerOf(waitId));
  const entry = findWait(run, waitId);
  if (!entry) throw new Fault("wait-ended", "That wait is no longer open.");
  if (entry.park.deadline === null)
    throw new Fault("no-deadline", "That wait has no deadline: it lasts as long as the run that it calls.");
  if (deadline === "now") {
    timeOut(entry, by);
    return;
  }
  if (!canTake(entry)) throw new Fault("wait-ended", "That wait's deadline has already passed.");
  if (deadline <= batch.now) throw new Fault("invalid-deadline", "The new deadline is in the past.");
  const rows = batch.waits.list({ prefix: `${parkId(run, entry.number)}-`, lock: run.id });
  for (const row of rows) batch.waits.put({ ...row, dueAt: deadline });
  entry.park.deadline = deadline;
  run.record({ kind: "extended", ...placeOf(entry), deadline, by });
}
