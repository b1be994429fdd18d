import { type Actor, type EndStatus, RUN_FAILED, type RunError } from "@signalbox/model";
import type { Batch, Transition } from "../batch/batch.ts";
import type { Packed } from "../batch/values.ts";
import { deliverEnd } from "../signals/deliver.ts";
import { emit, toEmission } from "../signals/emit.ts";
import { dropMail } from "../signals/mail.ts";
import { endSession } from "../signals/sessions.ts";
import { admit, exit } from "./admission.ts";
import { close, planClosing } from "./closing.ts";
import { blaming } from "./damaged-run.ts";
import { findRun, type LoadedRun } from "./loaded-run.ts";
import { parksIn } from "./parks.ts";
import { planSuspension } from "./retry.ts";

export interface Ending {
  output?: Packed;
  error?: RunError;
  by?: Actor;
}

/** Reads what ending a run needs, and gives the function that ends it. */
export function planEnd(run: LoadedRun, status: EndStatus): (ending: Ending) => void {
  const closing = planClosing(parksIn(run, undefined));
  const suspend = status === "failed" ? planSuspension(run, closing) : undefined;
  return (ending) => {
    const stopsChildren = status === "cancelled" || status === "timed-out";
    const children = closing.parks.flatMap(
      ({ park }) => (stopsChildren && park.kind === "wait" && park.children) || [],
    );
    if (suspend) suspend();
    else close(run, closing);
    for (const child of children)
      run.batch.later(() => cancel(findRun(run.batch, child), { kind: "run", name: run.id }));
    end(run, status, ending);
  };
}

export function cancel(run: LoadedRun | undefined, by: Actor): void {
  if (run?.live) blaming(run.id, () => planEnd(run, "cancelled")({ by }));
}

/** Ends a run whose parks are already dealt with. */
export function end(run: LoadedRun, status: EndStatus, { output, error, by }: Ending): void {
  const { batch, row, body, state } = run;
  if (state.pausedAt !== undefined) batch.waits.remove(state.pausedAt);
  exit(run);
  row.status = status;
  row.endedAt = batch.now;
  body.output = output;
  body.error = error;
  run.settled = true;
  run.record({ kind: "ended", status, by, message: error?.message });
  run.countOutcome(status);

  const aftermath: Transition[] = [];
  const real = body.realm === undefined;
  if (real && batch.catalog.pipelines.get(row.pipeline)?.settings.concurrency) {
    aftermath.push(() => admit(batch, row.pipeline));
  }
  if (state.watched) aftermath.push(() => deliverEnd(run));
  // What was saved for a failed run stays, for a retry to find.
  if (state.hasMail && status !== "failed") aftermath.push(() => dropMail(run));
  if (state.session) aftermath.push(() => endSession(run));
  if (real && error && status === "failed" && batch.catalog.isHeard(RUN_FAILED)) {
    if (!state.lineage.alert && !run.version.startsOn.has(RUN_FAILED)) aftermath.push(() => alert(batch, run, error));
  }
  if (aftermath.length === 0) return;
  run.windingUp = true;
  aftermath.push(() => {
    run.windingUp = false;
  });
  batch.inOrder(aftermath);
}

function alert(batch: Batch, { id, row, body }: LoadedRun, error: RunError): void {
  const payload = { runId: id, pipeline: row.pipeline, ...error, key: body.key ?? body.waitKey ?? null };
  const origin = { by: { kind: "server" as const }, metadata: body.metadata, lineage: { alert: true } };
  emit(batch, toEmission(batch, { signal: RUN_FAILED, key: id, payload }, origin));
}
