import {
  type Absence,
  type Account,
  type Actor,
  type Answer,
  type AnswerResult,
  type DecisionResult,
  type EmitFields,
  type EmitResult,
  type GivenDecision,
  isLive,
  type Job,
  type Json,
  type JsonObject,
  LIMITS,
  type ModelDeclaration,
  notFound,
  type PipelineFile,
  type Run,
  type SignalDeclaration,
  type TableRow,
} from "@signalbox/model";
import type { JobReport } from "@signalbox/model/api";
import type { Calendar } from "@signalbox/model/calendar";
import type { CallResult } from "@signalbox/nodes";
import { Background, type EngineOptions } from "./background/background.ts";
import type { TakeRequest } from "./background/job-polls.ts";
import type { Catalog, EnvEntry } from "./catalog/catalog.ts";
import type { CatalogChange } from "./catalog/change.ts";
import { type AccountChange, changeAccount } from "./commands/accounts.ts";
import { answer, deleteSaved, setDeadline } from "./commands/answer.ts";
import { changeVariables, readVariables, type SkipOptions, skipNode } from "./commands/by-hand.ts";
import { deleteCalendar, setCalendar } from "./commands/calendars.ts";
import { type DocumentCondition, type DocumentWrite, writeDocuments } from "./commands/documents.ts";
import {
  checkEmits,
  emitLongList,
  emitShortList,
  firingIdIn,
  type ListProgress,
  pageOfEmits,
  type Sender,
  uploadList,
} from "./commands/emit-list.ts";
import { deleteEnv, setEnv } from "./commands/env.ts";
import { type ReportOutcome, reportOnJob } from "./commands/jobs.ts";
import { type Correction, mend, type Passed, passOverSaved } from "./commands/mend.ts";
import {
  hasChoresFromMove,
  type MoveOptions,
  type MoveOrder,
  type MoveOutcome,
  type MoveUnderWay,
  moveRun,
  orderMove,
  pushMove,
} from "./commands/move.ts";
import {
  type CancelRequest,
  cancelRun,
  passOverEffects,
  planUndo,
  pushRun,
  type RetryOptions,
  retryRun,
  type SeenFailure,
  type UndoPlanSoFar,
  undoRun,
  unlessFailedAgain,
} from "./commands/operate.ts";
import { applyChange, type ChangeOptions, type PublishOptions, publish, setHalted } from "./commands/publish.ts";
import { ERASURES, purgeFirings, purgeId, purgeRuns } from "./commands/purge.ts";
import { planRetry, type RunRetryPlan } from "./commands/retry-plan.ts";
import { type StartRequest, startRun } from "./commands/start.ts";
import { deleteRow, deleteRows, type RowWrite, setRows } from "./commands/tables.ts";
import { type Decider, decide, NOT_YET, reassign, setAbsence } from "./commands/tasks.ts";
import { pushWork } from "./commands/work.ts";
import { audit, type PendingAct, withFieldsOf } from "./state/audit.ts";
import type { Command } from "./state/run-batch.ts";
import type { Upload } from "./state/uploads.ts";
import { recordResult } from "./steps/calls.ts";
import { addMail } from "./steps/mail.ts";
import type { Notice } from "./storage/store.ts";
import { Reader } from "./views/reader.ts";
import { runView } from "./views/views.ts";

const asListed = (result: EmitResult): EmitResult =>
  result.started.length > LIMITS.listedRuns
    ? { ...result, started: result.started.slice(0, LIMITS.listedRuns) }
    : result;

/** The commands. Each resolves once its change is on disk, or rejects with a `Fault` and has changed nothing. */
export class Engine {
  readonly read: Reader;
  private readonly background: Background;

  constructor(options: EngineOptions) {
    this.background = new Background(options);
    this.read = new Reader(options.store, options.nodes, () => this.letOthersIn());
  }

  start(): Promise<void> {
    return this.background.start();
  }

  /** Finishes the commands that it has, and hands back the outside calls in flight. */
  stop(): Promise<void> {
    return this.background.stop();
  }

  /** Does all that is due, until nothing is. */
  tick(): Promise<void> {
    return this.background.tick();
  }

  /** The commands that wait for a batch. */
  get backlog(): number {
    return this.background.backlog;
  }

  /** Hears of each commit, here or on another instance. */
  onNotice(listener: (notice: Notice) => void): () => void {
    return this.background.notices.onNotice(listener);
  }

  /** The store's clock, which wrote all the times in it. */
  now(): Promise<number> {
    return this.background.submitAside((read) => () => read.now);
  }

  /** What is published and declared, as of now. */
  catalog(): Promise<Catalog> {
    return this.background.catalog();
  }

  /** Resolves once the run is queued, or each of its branches has parked, called outside or ended. */
  async startRun(request: StartRequest): Promise<Run> {
    const run = await this.background.submit(startRun(request));
    if (typeof run === "string") return this.viewOnce({ id: run, awake: true }, "at-rest");
    const awake = run.awake || !!run.state.emitting?.length;
    if (awake || run.body.output?.[1]) return this.viewOnce({ id: run.id, awake }, "at-rest");
    // All of a new run is at hand, which saves reading it back.
    return runView(run.row, run.body, run.opened, run.body.output?.[0].output ?? null);
  }

  /** All or nothing, and in order. */
  async emit(list: EmitFields[], by: Actor, traceparent?: string): Promise<EmitResult[]> {
    const sender = { by, traceparent };
    const isShort = list.length <= this.background.slice.rows;
    const { listId, results, stored } = await (isShort
      ? this.background.submit(emitShortList(list, sender))
      : this.acceptLongList(list, sender));
    if (stored) await this.push(pushWork(listId));
    while (results.length < list.length) {
      const indexes = Array.from(
        list.slice(results.length, results.length + LIMITS.listedRuns),
        (_, offset) => results.length + offset,
      );
      results.push(
        ...(await this.read.emitResults(
          list.length === 1 ? [listId] : indexes.map((index) => firingIdIn(listId, index)),
        )),
      );
      await this.letOthersIn();
    }
    return results.map(asListed);
  }

  /** Moves a firing's signal to another key or name, once. A second mend of it is a `duplicate`. */
  async mend(firingId: string, correction: Correction, by: Actor): Promise<EmitResult> {
    let passed: Passed = {};
    for (
      let next: Passed | undefined = passed;
      next;
      next = await this.background.submitWide(passOverSaved(firingId, passed))
    )
      passed = next;
    const { sentAs, result } = await this.background.submit(mend(firingId, correction, by, passed));
    if (result) return asListed(result);
    await this.push(pushWork(sentAs));
    return (await this.read.emitResults([sentAs]))[0] as EmitResult;
  }

  answer(runId: string, given: Answer, by: Actor): Promise<AnswerResult> {
    return this.background.submit(answer(runId, given, by));
  }

  decide(taskId: string, given: GivenDecision, decider: Decider): Promise<DecisionResult> {
    return this.onceReady(decide(taskId, given, decider));
  }

  /** Hands a task on, and gives the id of the new one. */
  reassign(taskId: string, to: string, by: Actor, isAdmin = false): Promise<string> {
    return this.onceReady(reassign(taskId, to, by, isAdmin));
  }

  /** Null says that the person is back. */
  setAbsence(person: string, absence: Absence | null): Promise<void> {
    return this.background.submitAside(setAbsence(person, absence));
  }

  /** Has the runner send a mail of the server's own, which it has put in a form that is safe to store. */
  mail(sealed: string): Promise<void> {
    return this.background.submit(() => (write) => addMail(write, { sealed }));
  }

  /** A run that has ended is left as it is. */
  async cancel(runId: string, by: Actor, options: CancelRequest = {}): Promise<Run> {
    return this.viewOnce(await this.background.submit(cancelRun(runId, by, options)), "in-order");
  }

  /** Undoes what a failed run has done, in place of retrying it. */
  async undo(runId: string, by: Actor): Promise<Run> {
    for (let after: string | undefined; ; ) {
      const next = await this.background.submitWide(passOverEffects(runId, after));
      if (next === undefined) return this.viewOnce(await this.background.submit(undoRun(runId, by, after)), "in-order");
      after = next;
    }
  }

  async planUndo(runId: string) {
    let plan: UndoPlanSoFar | undefined;
    do plan = await this.background.submitAside(planUndo(runId, plan));
    while (plan.after !== undefined);
    return { steps: plan.steps, complete: plan.complete };
  }

  async retry(runId: string, by: Actor, options: RetryOptions & SeenFailure = {}): Promise<Run> {
    const command = unlessFailedAgain(runId, options, retryRun(runId, by, options));
    return this.viewOnce(await this.background.submit(command), "in-order");
  }

  /** A failed run goes on as if its failed node had given these outputs. */
  async skip(runId: string, options: SkipOptions & SeenFailure, by: Actor): Promise<Run> {
    const command = unlessFailedAgain(runId, options, skipNode(runId, options, by));
    return this.viewOnce(await this.background.submit(command), "in-order");
  }

  /** Of a live or failed run. */
  variables(runId: string): Promise<JsonObject> {
    return this.background.submitAside(readVariables(runId));
  }

  /** Sets some of a run's variables, and gives them all. */
  changeVariables(runId: string, values: JsonObject, by: Actor): Promise<JsonObject> {
    return this.background.submit(changeVariables(runId, values, by));
  }

  /** Checks a request to move runs of a pipeline, and gives what `move` takes for each of them. */
  orderMove(pipeline: string, options: MoveOptions, by: Actor): Promise<MoveOrder> {
    return this.background.submit(orderMove(pipeline, options, by));
  }

  /** Moves a run of the order's pipeline whole, or leaves it untouched. */
  async move(runId: string, order: MoveOrder): Promise<MoveOutcome> {
    for (let progress: MoveUnderWay = {}; ; ) {
      const reply = await this.background.submitWide(moveRun(runId, order, progress));
      if (reply.outcome === undefined) {
        progress = reply;
        continue;
      }
      const { run, ...outcome } = reply;
      if (run && hasChoresFromMove(run)) await this.push(pushMove(runId));
      return outcome;
    }
  }

  /** Says what `retry` would do to this run and its own children, and changes nothing. */
  planRetry(runId: string, restart?: boolean): Promise<RunRetryPlan> {
    return this.background.submitAside(planRetry(runId, restart));
  }

  /** Times a wait out or skips a delay (`"now"`), or moves its deadline. */
  async setDeadline(waitId: string, deadline: number | "now", by: Actor): Promise<Run> {
    return this.viewOnce(await this.background.submit(setDeadline(waitId, deadline, by)), "in-order");
  }

  /** Gives an outside call its result without making it, for an engine that has no runner. */
  async resolveCall(callId: string, result: CallResult): Promise<void> {
    await this.background.submit((read) => recordResult(read, callId, undefined, result) ?? (() => {}));
  }

  /** Gives a worker the first jobs that a queue has, or none after `waitMs`. `signal` says that the worker has gone. */
  takeJobs(queue: string, request: TakeRequest, signal?: AbortSignal): Promise<Job[]> {
    return this.background.polls.take(queue, request, signal);
  }

  reportOnJob(report: JobReport): Promise<ReportOutcome> {
    return this.background.submit(reportOnJob(report));
  }

  deleteSaved(id: string): Promise<void> {
    return this.background.submit(deleteSaved(id));
  }

  /** Deletes those of the runs that ended before a time, with all that is theirs alone, and says how many. */
  async purgeRuns(ids: string[], endedBefore: number, condition?: DocumentCondition): Promise<number> {
    const purged = await this.background.submit(purgeRuns(ids, endedBefore, condition));
    await Promise.all(purged.map((id) => this.push(pushWork(purgeId(id)))));
    return purged.length;
  }

  purgeFirings(ids: string[], condition?: DocumentCondition): Promise<number> {
    return this.background.submit(purgeFirings(ids, condition));
  }

  /** Leaves a run that is live, and the firing of an emit that is under way. */
  async erase(table: keyof typeof ERASURES, ids: string[]): Promise<void> {
    await this.background.submit<unknown>(ERASURES[table](ids));
    if (table === "runs") await Promise.all(ids.map((id) => this.push(pushWork(purgeId(id)))));
  }

  publish(
    id: string,
    file: PipelineFile,
    by: Actor,
    options: PublishOptions = {},
  ): Promise<{ id: string; version: number }> {
    return this.background.submit(publish(id, file, by, options), true);
  }

  /** All or nothing. It does not check the files that it publishes. */
  applyChange(change: CatalogChange, options?: ChangeOptions): Promise<void> {
    return this.background.submit(applyChange(change, options), true);
  }

  setHalted(pipeline: string, halted: boolean): Promise<void> {
    return this.background.submit(setHalted(pipeline, halted), true);
  }

  /** An archived pipeline starts nothing; its live runs go on. */
  setArchived(pipeline: string, archived: boolean): Promise<void> {
    return this.applyChange({ archived: new Map([[pipeline, archived]]) });
  }

  /** Null deletes. */
  declareSignal(name: string, declaration: SignalDeclaration | null): Promise<void> {
    return this.applyChange({ signals: new Map([[name, declaration]]) });
  }

  declareModel(name: string, declaration: ModelDeclaration | null): Promise<void> {
    return this.applyChange({ models: new Map([[name, declaration]]) });
  }

  setEnv(name: string, value: Json): Promise<EnvEntry> {
    return this.background.submit(setEnv(name, value), true);
  }

  deleteEnv(name: string): Promise<void> {
    return this.background.submit(deleteEnv(name), true);
  }

  setCalendar(name: string, calendar: Calendar): Promise<void> {
    return this.background.submit(setCalendar(name, calendar), true);
  }

  deleteCalendar(name: string): Promise<void> {
    return this.background.submit(deleteCalendar(name), true);
  }

  /** All or nothing. */
  setRows(table: string, rows: RowWrite[]): Promise<TableRow[]> {
    return this.background.submit(setRows(table, rows));
  }

  deleteRow(table: string, key: string): Promise<void> {
    return this.background.submit(deleteRow(table, key));
  }

  async deleteTable(table: string): Promise<void> {
    let after: string | undefined;
    do after = await this.background.submit(deleteRows(table, after));
    while (after !== undefined);
  }

  writeDocuments(writes: DocumentWrite[]): Promise<number[]> {
    return this.background.submitAside(writeDocuments(writes));
  }

  /** Makes or changes an account, and gives it as it then is. */
  changeAccount(change: AccountChange): Promise<Account> {
    return this.background.submitAside(changeAccount(change));
  }

  /** Adds an entry to the audit log, unless it has been added. */
  async record(act: PendingAct): Promise<void> {
    if (!act.recorded) await this.recording(act).now();
  }

  /** This engine, except that the first command to succeed adds the act to the audit log in its own commit. */
  recording(act: PendingAct): Engine {
    if (act.recorded) return this;
    const submit: Background["submit"] = async (command, ...how) => {
      if (act.recorded) return this.background.submit(command, ...how);
      const reply = await this.background.submit(
        (read) => {
          const change = command(read);
          return (write) => {
            const outcome = change(write);
            audit(write, withFieldsOf(outcome, act));
            return outcome;
          };
        },
        ...how,
      );
      act.recorded = true;
      return reply;
    };
    return Object.create(this, {
      background: { value: Object.create(this.background, { submit: { value: submit } }) },
    });
  }

  /** Reads a run once it has ended or, if that is asked for, responded; or else after `milliseconds`. */
  async awaitRun(runId: string, until: "ended" | "responded", milliseconds: number, signal?: AbortSignal) {
    const { alarm, notices, store } = this.background;
    const givesUpAt = alarm.stopwatch() + milliseconds;
    let wake: (() => void) | undefined;
    let woken = false;
    const onWake = () => {
      woken = true;
      wake?.();
    };
    const unlisten = notices.onSettled(runId, onWake);
    try {
      for (;;) {
        woken = false;
        const found = await this.read.glance(runId);
        const left = givesUpAt - alarm.stopwatch();
        if (!found || !isLive(found.run.status) || (until === "responded" && found.response) || signal?.aborted)
          return found;
        if (left <= 0 || this.background.stopping) return await this.read.withAllWaits(found);
        if (woken) continue;
        // Another instance's notice can be lost, so with peers it also looks by itself now and then.
        const cancelTimer = alarm.after(store.peers ? Math.min(left, 1000) : left, onWake);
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

  /** Checks a long list and stores it in pages between other requests, so that the batch which accepts it is short. */
  private async acceptLongList(list: EmitFields[], sender: Sender): Promise<ListProgress> {
    const catalog = await this.background.catalog();
    const { rows } = this.background.slice;
    const pages: string[] = [];
    for (let from = 0; from < list.length; from += rows) {
      checkEmits(catalog, list, from, from + rows);
      pages.push(pageOfEmits(list, from, from + rows));
      await this.letOthersIn();
    }
    let upload: Upload | undefined;
    do upload = await this.background.submitWide(uploadList(pages, upload));
    while (upload.count < pages.length);
    return this.background.submit(emitLongList(upload, sender));
  }

  private letOthersIn(): Promise<void> {
    return new Promise((resolve) => this.background.alarm.soon(resolve, 1));
  }

  private async onceReady<Reply>(command: Command<Reply | typeof NOT_YET>): Promise<Reply> {
    for (;;) {
      const reply = await this.background.submit(command);
      if (reply !== NOT_YET) return reply;
    }
  }

  /** Sends a command again for as long as it says that work is left. */
  private async push(command: Command<boolean>): Promise<void> {
    while (await this.background.submitWide(command)) await this.background.letRunsCatchUp();
  }

  /** Reads a run that a command has changed, once that has gone as far as `until`. */
  private async viewOnce(
    { id: runId, awake }: { id: string; awake: boolean },
    until: Parameters<typeof pushRun>[1],
  ): Promise<Run> {
    while (awake && !this.background.stopping && (await this.background.submitWide(pushRun(runId, until))));
    const run = await this.read.run(runId);
    if (!run) throw notFound("run", runId);
    return run;
  }
}
