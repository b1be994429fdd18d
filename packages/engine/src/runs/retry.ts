import { type Actor, Fault, type JsonObject } from "@signalbox/model";
import { catchUp } from "../signals/catch-up.ts";
import { findSession, planReclaim } from "../signals/sessions.ts";
import type { CallRow, WaitRow } from "../storage/tables.ts";
import { tallyIds } from "../storage/tallies.ts";
import { admissionFor, enter, wantAdmission } from "./admission.ts";
import { type Closing, dropCall } from "./closing.ts";
import type { LoadedRun } from "./loaded-run.ts";
import { isOpenWait, readPartId } from "./parks.ts";

/** What a failed run took out of the tables. Its frames and parks stay as they were. */
interface Suspended {
  waits: WaitRow[];
  calls: CallRow[];
  /** The nodes of its open waits, for the count of what is parked where. */
  parked: string[];
}

export function planSuspension(run: LoadedRun, { parks }: Closing): () => void {
  const { batch } = run;
  const range = { prefix: `${run.id}-`, lock: run.id };
  const rows = (table: "waits" | "calls") => (parks.length > 0 ? batch.table(table).list(range) : []);
  if (parks.length > 0) batch.table("calls").wantRange(range, Number.POSITIVE_INFINITY);
  rows("waits");
  rows("calls");
  return () => {
    // Listed again, since the failing step has closed its side branch meanwhile.
    const stillOpen = parks.filter(({ frame, number }) => run.findFrame(frame)?.parks[number]);
    const suspended: Suspended = {
      waits: rows("waits") as WaitRow[],
      calls: rows("calls") as CallRow[],
      parked: stillOpen.filter(({ park }) => isOpenWait(park)).map(({ park }) => park.node),
    };
    for (const { id } of suspended.waits) batch.waits.remove(id);
    for (const { id } of suspended.calls) dropCall(run, id);
    for (const node of suspended.parked) run.count(tallyIds.parked(run.row.pipeline, node), -1);
    run.state.suspended = run.values.pack(suspended as unknown as JsonObject);
  };
}

/** Puts a retried run's waits and calls back. What was saved or has ended meanwhile reaches them now. */
export function reopen(run: LoadedRun): void {
  const { batch, state } = run;
  const { waits, calls, parked } = run.values.unpack(state.suspended ?? [{}]) as unknown as Suspended;
  state.suspended = undefined;
  for (const node of parked) run.count(tallyIds.parked(run.row.pipeline, node), 1);
  for (const call of calls) batch.table("calls").put({ ...call, leased: 0, dueAt: batch.now });
  const byPark = new Map<number, WaitRow[]>();
  for (const wait of waits) {
    batch.waits.put(wait);
    const { number } = readPartId(wait.id);
    if (!byPark.get(number)?.push(wait)) byPark.set(number, [wait]);
  }
  catchUp(run, [...byPark.values()]);
}

export function retry(run: LoadedRun, by: Actor): void {
  const { batch, row, state, body } = run;
  if (run.windingUp) batch.loader.postpone();
  if (row.status !== "failed")
    throw new Fault("not-failed", `Only a failed run can be retried. This one is ${row.status}.`);
  if (!state.suspended) throw new Fault("damaged-run", "This run's stored state was damaged, so it cannot be retried.");
  if (state.deadline !== undefined && state.deadline <= batch.now) {
    throw new Fault("run-timeout", "This run's timeout has passed, so it could not go on. Start a new run.");
  }
  const entry = body.realm === undefined ? batch.catalog.pipelines.get(row.pipeline) : undefined;
  if (entry) wantAdmission(batch, entry);
  const owner = entry && state.session && findSession(batch, row.pipeline, body.key as string);
  if (owner) throw new Fault("session-taken", `The run ${owner.id} now has the session for the key "${body.key}".`);
  run.values.unpack(state.suspended);
  const reclaim = state.session && planReclaim(run);
  // It was accepted once, so a full queue does not turn it away.
  const status = !entry || admissionFor(batch, entry) === "running" ? "running" : "queued";
  reclaim?.();
  run.count(tallyIds.hourly(row.pipeline, row.endedAt as number, "failed"), -1);
  row.endedAt = null;
  body.error = undefined;
  state.steps = 0;
  run.record({ kind: "retried", by });
  enter(run, status);
}
