import { Fault, LIMITS } from "@signalbox/model";
import type { Emit, Resumption } from "@signalbox/nodes";
import { originOf } from "../runs/children.ts";
import type { LoadedRun } from "../runs/loaded-run.ts";
import { addPark, restIfStill } from "../runs/parks.ts";
import { leave, parkFields, type Step } from "../runs/step.ts";
import { findTask, putTask } from "../timers/tasks.ts";
import { type Emission, emit, emitMark, toEmission, wantEmit } from "./emit.ts";
import type { FiringBody } from "./firings.ts";
import type { EmitTask } from "./large-emit.ts";

/** A retried sender's emit is a duplicate and starts nothing, which must not pass for its subscribers' success. */
function startedBySameEmit({ batch, id: runId }: LoadedRun, emission: Emission): string[] | undefined {
  const mark = emitMark(emission);
  if (mark === undefined) return undefined;
  wantEmit(batch, emission);
  const seen = batch.marks.get(mark, mark);
  const firing = seen && batch.table("firings").get(seen.body, null);
  return firing?.sender === runId ? (JSON.parse(firing.body) as FiringBody).started : undefined;
}

export function emitFromNode(step: Step, { fields, awaited }: Emit): Resumption | undefined {
  const { run, branch } = step;
  const { batch, state } = run;
  const origin = originOf(run, fields.metadata);
  if (awaited) {
    origin.lineage.senders = (state.lineage.senders ?? 0) + 1;
    origin.lineage.depth = state.lineage.depth;
    if (origin.lineage.senders > LIMITS.waitingSenders) {
      const cause = `${LIMITS.waitingSenders} senders above this one already wait for completion, which is the most there can be.`;
      throw new Fault("chain-too-deep", cause);
    }
  }
  const emission = toEmission(batch, fields, origin);
  const startedBefore = awaited ? startedBySameEmit(run, emission) : undefined;
  const emitted = emit(batch, emission);
  if (emitted) return { from: "emit", emitted, startedBefore };

  leave(step);
  const { number } = addPark(run, branch.frame, { kind: "emit", ...parkFields(step) });
  state.pending++;
  state.emitting = [...(state.emitting ?? []), emission.firingId];
  const task = findTask(batch, emission.firingId) as EmitTask;
  putTask(batch, emission.firingId, batch.now, {
    ...task,
    sender: { runId: run.id, frame: branch.frame, park: number },
  });
  restIfStill(run, branch.frame);
  return undefined;
}
