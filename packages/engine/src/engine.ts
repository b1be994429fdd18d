import {
  type Actor,
  type Answer,
  type AnswerResult,
  type EmitFields,
  type EmitResult,
  isLive,
  LIMITS,
  type ModelDeclaration,
  notFound,
  type PipelineFile,
  type Run,
  type SignalDeclaration,
} from "@signalbox/model";
import type { Batch } from "./batch/batch.ts";
import { declareModel, declareSignal } from "./catalog/declare.ts";
import { publish, setArchived, setHalted } from "./catalog/publish.ts";
import { type DocumentWrite, writeDocuments } from "./documents.ts";
import { Motor } from "./motor.ts";
import { schedule } from "./runs/advance.ts";
import { cancel } from "./runs/ending.ts";
import { type LoadedRun, requireRun } from "./runs/loaded-run.ts";
import { retry } from "./runs/retry.ts";
import { type StartRequest, startRun } from "./runs/start.ts";
import { answer, setDeadline } from "./signals/answer.ts";
import { emitList } from "./signals/emit-list.ts";
import { continueEmit } from "./signals/large-emit.ts";
import { findSaved, removeSaved } from "./signals/mail.ts";
import { isOwnId, ownerOf } from "./storage/keys.ts";
import { findTask } from "./timers/tasks.ts";
import { runView } from "./views/views.ts";

const isMoving = ({ row, batch }: LoadedRun) =>
  row.status === "running" && row.dueAt !== null && row.dueAt <= batch.now;

/** The commands. Each resolves once its change is on disk, or rejects with a `Fault` and has changed nothing. */
export class Engine extends Motor {
  /** Resolves once the run is queued, or each of its branches has parked, called outside or ended. */
  async startRun(request: StartRequest): Promise<Run> {
    const started = await this.loop.submit((batch) => {
      const { run, isNew } = startRun(batch, request);
      return () => {
        if (!isNew || isMoving(run) || run.state.emitting) return run.id;
        // All of a new run is at hand, which saves reading it back.
        const { row, body, values, opened } = run;
        const output = body.output && values.unpack(body.output).output;
        return runView(
          row,
          body,
          opened.filter(({ id }) => batch.waits.has(id)),
          output ?? null,
        );
      };
    });
    if (typeof started !== "string") return started;
    const moveOn = (batch: Batch) => {
      const run = requireRun(batch, started);
      // A large emit is no park: the waits behind it must be open too.
      const [firingId] = run.state.emitting?.filter((id) => findTask(batch, id)) ?? [];
      if (firingId) continueEmit(batch, firingId);
      if (isMoving(run)) schedule(run);
      return () => isMoving(run) || !!run.state.emitting?.some((id) => batch.table("tasks").has(id));
    };
    while (!this.stopping && (await this.loop.submit(moveOn)));
    return this.view(started);
  }

  /** All or nothing, and in order. */
  async emit(emits: EmitFields[], by: Actor, traceparent?: string): Promise<EmitResult[]> {
    const results: EmitResult[] = [];
    for (const progress of await this.loop.submit(emitList(emits, by, traceparent))) {
      let result = typeof progress === "string" ? undefined : progress;
      while (!result) result = await this.perform((batch) => continueEmit(batch, progress as string));
      results.push({ ...result, started: result.started.slice(0, LIMITS.listedRuns) });
    }
    return results;
  }

  answer(runId: string, given: Answer, by: Actor): Promise<AnswerResult> {
    return this.perform((batch) => answer(batch, runId, given, by));
  }

  /** A run that has ended is left as it is. */
  async cancel(runId: string, by: Actor): Promise<Run> {
    await this.perform((batch) => cancel(requireRun(batch, runId), by));
    return this.view(runId);
  }

  async retry(runId: string, by: Actor): Promise<Run> {
    await this.perform((batch) => retry(requireRun(batch, runId), by));
    return this.view(runId);
  }

  /** Times a wait out or skips a delay (`"now"`), or moves its deadline. */
  async setDeadline(waitId: string, deadline: number | "now", by: Actor): Promise<Run> {
    await this.perform((batch) => setDeadline(batch, waitId, deadline, by));
    return this.view(ownerOf(waitId));
  }

  deleteSaved(id: string): Promise<void> {
    return this.perform((batch) => {
      const row = isOwnId(id) ? findSaved(batch, id) : undefined;
      if (!row) throw notFound("saved signal", id);
      removeSaved(batch, row);
    });
  }

  /** With `checked`, the caller has judged the file's problems itself. */
  publish(
    id: string,
    file: PipelineFile,
    by: Actor,
    { checked = false } = {},
  ): Promise<{ id: string; version: number }> {
    return this.perform((batch) => ({ id, version: publish(batch, id, file, by, checked) }), true);
  }

  setHalted(pipeline: string, halted: boolean): Promise<void> {
    return this.perform((batch) => setHalted(batch, pipeline, halted), true);
  }

  /** An archived pipeline starts nothing; its live runs go on. */
  setArchived(pipeline: string, archived: boolean): Promise<void> {
    return this.perform((batch) => setArchived(batch, pipeline, archived), true);
  }

  /** Null deletes. */
  declareSignal(name: string, declaration: SignalDeclaration | null): Promise<void> {
    return this.perform((batch) => declareSignal(batch, name, declaration), true);
  }

  declareModel(name: string, declaration: ModelDeclaration | null): Promise<void> {
    return this.perform((batch) => declareModel(batch, name, declaration), true);
  }

  writeDocuments(writes: DocumentWrite[]): Promise<number[]> {
    return this.perform((batch) => writeDocuments(batch, writes));
  }

  /** Reads a run once it has ended or, if that is asked for, responded; or else after `milliseconds`. */
  async awaitRun(runId: string, until: "ended" | "responded", milliseconds: number, signal?: AbortSignal) {
    const givesUpAt = this.alarm.stopwatch() + milliseconds;
    let wake: (() => void) | undefined;
    let woken = false;
    const onWake = () => {
      woken = true;
      wake?.();
    };
    const unlisten = this.notices.onSettled(runId, onWake);
    try {
      for (;;) {
        woken = false;
        const found = await this.read.runWithResponse(runId);
        const left = givesUpAt - this.alarm.stopwatch();
        if (!found || !isLive(found.run.status) || (until === "responded" && found.response)) return found;
        if (left <= 0 || this.stopping || signal?.aborted) return found;
        if (woken) continue;
        // Another instance's notice can be lost, so with peers it also looks by itself now and then.
        const cancelTimer = this.alarm.after(this.store.peers ? Math.min(left, 1000) : left, onWake);
        signal?.addEventListener("abort", onWake);
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
        signal?.removeEventListener("abort", onWake);
        cancelTimer();
      }
    } finally {
      unlisten();
    }
  }

  /** Makes one transition in the next batch. */
  perform<Reply>(transition: (batch: Batch) => Reply, changesCatalog = false): Promise<Reply> {
    return this.loop.submit((batch) => {
      const reply = transition(batch);
      return () => reply;
    }, changesCatalog);
  }

  private async view(runId: string): Promise<Run> {
    const run = await this.read.run(runId);
    if (!run) throw notFound("run", runId);
    return run;
  }
}
