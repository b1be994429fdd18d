/*
 * Outside calls. A call is a row first, and is made after the commit by the instance that has claimed it. It keeps one
 * idempotency key for as long as any try of it may have taken effect, through a retry of its run too.
 */

import { Fault, type JsonObject, measureJson } from "@signalbox/model";
import type { Calendars } from "@signalbox/model/calendar";
import { type CallResult, checkedConfig, type OutsideCall } from "@signalbox/nodes";
import type { CompiledNode } from "../catalog/compiled-version.ts";
import { type Call, type Claim, callLane, kindOfLane, LEASE_MILLISECONDS, wasCutOff } from "../state/call.ts";
import { blaming, DAMAGED_RUN, Damage, parsed } from "../state/damage.ts";
import { noteCallMade, noteCallRefused, noteReversible, notesInertCalls } from "../state/doubt.ts";
import { seeEdits } from "../state/edits.ts";
import { noteEffect } from "../state/effects.ts";
import type { CallBody, CallPark, Conversing, Effect } from "../state/formats.ts";
import { gather, nothingGathered } from "../state/gathered.ts";
import { countJob, insertCall, queueLane, removeCall } from "../state/jobs.ts";
import { recall } from "../state/memory.ts";
import {
  type Change,
  type EditedRun,
  edit,
  findFrame,
  findRun,
  type Reading,
  type Run,
  type Writing,
  wantRun,
} from "../state/run.ts";
import { largeBytesIn } from "../state/values.ts";
import { atOnce, FIRST_IN_LINE, shortHash } from "../storage/keys.ts";
import type { CallRow } from "../storage/tables.ts";
import { tallyIds } from "../storage/tallies.ts";
import { closeOrphan } from "../waits/closing.ts";
import {
  addPark,
  editPark,
  isOrphaned,
  type Parked,
  parkAt,
  parkId,
  placeOf,
  readPartId,
  readyPark,
  restIfStill,
} from "../waits/parks.ts";
import { isClearingUp } from "../waits/rows.ts";
import { nodeOfCall } from "./mended-config.ts";
import { type OpenScope, scopeForSecrets, scopesIn, unpackScopes, withSecrets, withValues } from "./secret-fields.ts";
import {
  callBefore,
  checkLimits,
  goOn,
  inputToRecord,
  leaveToPark,
  packedMemo,
  parkFields,
  type Step,
} from "./step.ts";
import { newEffect } from "./undo.ts";

/** A call that keeps ending with its instance may be the cause. It is made alone to find out, and in the end given up. */
const CUT_OFFS = { beforeGoingAlone: 3, most: 8 };

/** What a call is made of, apart from its row. */
interface Request {
  node: CompiledNode;
  input: JsonObject;
  decision: Partial<OutsideCall>;
  scopes: OpenScope[];
}

/** The memory is read as each try is made, so that no run keeps a copy of it. */
const withMemory = (read: Reading, decision: Partial<OutsideCall>, conversing: Conversing | undefined) =>
  conversing?.memory ? { ...decision, input: { ...decision.input, earlier: recall(read, conversing) } } : decision;

/**
 * A run that is restored from a backup may give a call the number that another had after the backup. The receiver must
 * drop it as a repeat only if it is the same request, so the key also depends on what is sent.
 */
function newKey({ run, frame, number, park }: Parked<CallPark>, scope: CallBody["scope"]): string {
  const request = [park.node, frame.loop?.path, park.input, park.call, scopesIn(scope).map(({ values }) => values)];
  return `${parkId(run, number)}-${shortHash(request).slice(0, 8)}`;
}

export function beginCall(read: Reading, step: Step, decision: OutsideCall): Change {
  const { node, frame } = step;
  if (node.pinned && step.run.isTest) return goOn(step, { do: "next", outputs: node.pinned });
  const { lane: kind, executor, input, memo, gather: value } = decision;
  if (decision.job && step.run.isTest) {
    step.logs = ["A test run gives no job to a worker. Pin a sample on this node to choose its result."];
    return goOn(step, { do: "next", outputs: node.definition.callsOutside?.outputs });
  }
  checkLimits(input);
  checkLimits(memo);
  checkLimits(value);
  const repeat = step.again?.kind === "call" ? step.again.repeat : undefined;
  // Every call of one execution is made from the same config, whatever has changed in the run meanwhile.
  const before = callBefore(step);
  const forSecrets = before?.repeat?.scope ?? step.replacement?.scope ?? scopeForSecrets(read, step);
  const made = before ? nodeOfCall(read, step.run, before) : node;
  const request = {
    node: made,
    input: step.input as JsonObject,
    decision: withMemory(read, decision, step.conversing),
    scopes: unpackScopes(read, forSecrets, step.since),
  };
  return (write) => {
    const run = leaveToPark(write, step);
    // A request that takes the place of a failed one is another effect, and the first is still to be undone.
    const effectSoFar = step.again || step.resumption ? step.effect : undefined;
    step.effect = effectSoFar ?? newEffect(run, frame, node);
    if (repeat?.key && step.effect) noteReversible(run, repeat.key);
    const isFirst = !step.resumption && !executor && !input && !memo;
    // First, so that what the input has in common with it is stored once.
    const kept = packedMemo(run, step, memo);
    const call = isFirst ? undefined : run.pack({ lane: kind, ...(executor && { executor }), ...(input && { input }) });
    const parked = addPark<CallPark>(run, frame, {
      kind: "call",
      ...parkFields(run, step),
      call,
      memo: kept,
      began: before?.began,
      editsSeen: step.from?.park.kind === "call" ? step.from.park.editsSeen : seeEdits(run),
      earlier: (before ?? step.replacement)?.earlier,
      gathered: before?.gathered,
      isJob: decision.job && true,
      inert: (notesInertCalls(run) && !repeat && !step.resumption) || undefined,
    });
    if (value) {
      const gathered = { ...(before?.gathered ?? { ...nothingGathered(), park: parked.number }) };
      gather(run, gathered.park, gathered, (gathered.items.at(-1)?.[0] ?? -1) + 1, value);
      editPark(write, parked).park.gathered = gathered;
    }
    run.state.pending++;
    run.state.acted ||= "to-no-effect";
    run.record({ kind: "call", ...placeOf(parked), input: inputToRecord(step, parked.park) });
    const job = decision.job && { ...decision.job, since: write.now };
    const scope = forSecrets && scopesIn(forSecrets).map((one) => withValues(one, (value) => run.repack(value)));
    const key = repeat?.key ?? newKey(parked, scope);
    const body: CallBody = { frame: frame.id, attempt: 1, key, uncertain: repeat && true, scope, job };
    if (repeat && run.state.restartsChildren && !(step.branch.at === "node" && step.branch.unnamed))
      body.restart = true;
    const lane = job ? queueLane(job.queue) : callLane(kind, run.row.pipeline);
    const row = {
      id: parkId(run, parked.number),
      lane,
      dueAt: atOnce(write.now),
      leased: 0,
      body: JSON.stringify(body),
    };
    insertCall(write, row, job);
    // Claimed with the commit that makes it, which saves one.
    if (!job && write.callRoom.roomIn(lane) > 0) claim(write, { ...parked, row, body }, request);
    restIfStill(run, frame);
  };
}

export interface FoundCall extends Parked<CallPark> {
  row: CallRow;
  body: CallBody;
}

/** It gives none for a call that has been closed, even if its row is yet to be removed. */
function findCall(read: Reading, id: string): FoundCall | undefined {
  const { runId, number } = readPartId(id);
  wantRun(read, runId);
  const row = read.table("calls").get(id, runId);
  if (!row) return undefined;
  return blaming(runId, () => {
    const run = findRun(read, runId);
    if (run?.body.error?.code === DAMAGED_RUN) return undefined;
    const body = parsed<CallBody>(row);
    const parked = run && parkAt(run, findFrame(read, run, body.frame), number, "call");
    if (!parked && !(run?.live && isClearingUp(run))) throw new Damage(`The call ${id} has no park.`);
    return parked && { ...parked, row, body };
  });
}

export function rewrite(
  write: Writing,
  { row, body }: Pick<FoundCall, "row" | "body">,
  columns: Partial<CallRow>,
  fields: Partial<CallBody> = {},
): void {
  const changed = { ...row, ...columns, body: JSON.stringify({ ...body, ...fields }) };
  write.table("calls").update(changed);
  if (!body.job) return;
  countJob(write, body.job, row, -1);
  countJob(write, body.job, changed, 1);
}

function callOf(
  run: Run,
  { park, row, body }: FoundCall,
  { node, input, decision, scopes }: Request,
  calendars: Calendars,
): Call {
  const { definition, withheld } = node;
  return {
    id: row.id,
    idempotencyKey: body.key ?? row.id,
    repeat: body.uncertain === true,
    cutOff: wasCutOff(body),
    restart: body.restart,
    runId: run.id,
    pipeline: run.row.pipeline,
    node: park.node,
    executor: decision.executor ?? definition.type,
    input: decision.input,
    attempt: body.attempt,
    traceparent: run.state.chain.traceparent,
    readsSecrets: withheld !== undefined,
    config: (secrets) => checkedConfig(definition, withSecrets({ run, node, secrets, calendars }, input, scopes)),
  };
}

/** Given nothing, the latest try is known to have done nothing, which leaves only what may have been done before it. */
function noteEffectOf(write: Writing, found: FoundCall, known?: Partial<Effect>): void {
  const { effect } = found.park;
  if (!effect && !notesInertCalls(found.run)) return;
  const { run, park } = editPark(write, found);
  const earlier = found.body.uncertain || park.call ? { uncertain: true } : undefined;
  const fields = known ?? earlier;
  if (notesInertCalls(run)) park.inert = !fields || undefined;
  if (effect) park.effect = noteEffect(run, effect, fields && { key: found.body.key ?? found.row.id, ...fields });
}

/** Begins a try, which may take effect from now on, and gives its fence. */
export function lease(write: Writing, found: FoundCall, columns: Partial<CallRow>, fields?: Partial<CallBody>): string {
  const fence = write.newId();
  rewrite(write, found, columns, { ...fields, fence, unanswered: wasCutOff(found.body) || undefined });
  noteEffectOf(write, found, { uncertain: true });
  if (found.park.retryAt !== undefined) editPark(write, found).park.retryAt = undefined;
  return fence;
}

/** Beside its config, a call holds what its node gave it, such as a conversation, and what its withheld fields read. */
function bytesInFlight({ park, body }: FoundCall, { decision }: Request): number {
  const parts = [park.input, park.call, ...scopesIn(body.scope).flatMap(({ values }) => Object.values(values))];
  const recalled = decision.input?.earlier;
  return parts.reduce((sum, part) => sum + (part ? largeBytesIn(part) : 0), recalled ? measureJson(recalled).size : 0);
}

function claim(write: Writing, found: FoundCall, request: Request): void {
  const { lane } = found.row;
  const fence = lease(write, found, { leased: 1, dueAt: write.now + LEASE_MILLISECONDS });
  const claimed = {
    call: callOf(found.run, found, request, write.catalog.calendars),
    lane,
    fence,
    bytes: bytesInFlight(found, request),
  };
  write.callRoom.take(claimed);
  write.claimedCalls.push(claimed);
}

/** A failing run closes nothing, since part of a For Each may be set aside already. It is asked again after a retry. */
const getsNoOtherTry = ({ run, frame, park }: FoundCall) => !run.state.ending && isOrphaned(run, frame, park.within);

function closeOrphanedCall(write: Writing, found: FoundCall): void {
  const run = edit(write, found.run);
  closeOrphan(run, found.frame, found);
  run.wake();
}

/** For a call whose pause has ended. */
export const closeIfOrphaned = (found: FoundCall): Change | undefined =>
  found.park.retryAt !== undefined && getsNoOtherTry(found) ? (write) => closeOrphanedCall(write, found) : undefined;

export function claimDueCall(read: Reading, id: string): Change | undefined {
  const found = findCall(read, id);
  if (!found || found.row.dueAt > read.now || !found.run.reachable) return undefined;
  return closeIfOrphaned(found) ?? claimFound(read, found);
}

function claimFound(read: Reading, found: FoundCall): Change | undefined {
  const { run, park, row, body } = found;
  // The clock has jumped past the lease of a try that is still under way here.
  if (row.leased && read.callRoom.isMaking(row.id, body.fence)) {
    return (write) => rewrite(write, found, { dueAt: write.now + LEASE_MILLISECONDS });
  }
  if (row.leased) {
    const cutOff = (body.cutOff ?? 0) + 1;
    if (cutOff >= CUT_OFFS.most) {
      const message = `The server stopped ${cutOff} times while it made this call, so it is not made again by itself.`;
      return endCall(found, { error: { code: "call-crashed", message } });
    }
    Object.assign(body, { cutOff, uncertain: true });
    if (cutOff === CUT_OFFS.beforeGoingAlone) {
      return (write) => rewrite(write, found, { leased: 0, lane: callLane("alone", run.row.pipeline) });
    }
  }
  if (read.callRoom.roomIn(row.lane) <= 0) return undefined;
  const request = blaming(run.id, () => ({
    node: nodeOfCall(read, run, park),
    input: read.values.unpack(park.input),
    decision: withMemory(read, read.values.unpack(park.call ?? [{}]), park.conversing),
    scopes: unpackScopes(read, body.scope, park.since),
  }));
  return (write) => claim(write, found, request);
}

/** Keeps a call for another lease, or gives it back for anyone to make. It gives nothing if the call is lost. */
export function holdCall(read: Reading, { call, fence }: Claim, keep: boolean): Change | undefined {
  const row = read.table("calls").get(call.id, call.runId);
  const body = row?.leased ? parsed<CallBody>(row) : undefined;
  if (!row || body?.fence !== fence) return undefined;
  if (keep) return (write) => rewrite(write, { row, body }, { dueAt: write.now + LEASE_MILLISECONDS });
  return (write) => rewrite(write, { row, body }, { leased: 0, dueAt: FIRST_IN_LINE }, { uncertain: true });
}

/**
 * Records a call's result, once: a second report, or one from a lost lease, changes nothing. With no `fence` it gives
 * the result to a call that nobody makes.
 */
export function recordResult(
  read: Reading,
  id: string,
  fence: string | undefined,
  result: CallResult,
): Change | undefined {
  const found = findCall(read, id);
  if (!found || (fence !== undefined && !(found.row.leased && found.body.fence === fence))) return undefined;
  if (!("error" in result) || result.retryIn === undefined) return endCall(found, result);
  const { error, retryIn, noEffect } = result;
  return (write) => {
    const { run, park } = editPark(write, found);
    countTokens(run, result);
    noteEffectOf(write, found, noEffect ? undefined : { uncertain: true });
    if (getsNoOtherTry(found)) {
      run.record({ kind: "call", ...placeOf(found), message: error.message });
      return closeOrphanedCall(write, found);
    }
    park.retryAt = write.now + Math.ceil(retryIn);
    const { attempt, uncertain } = found.body;
    const cutOff = kindOfLane(found.row.lane) === "alone" ? CUT_OFFS.beforeGoingAlone : undefined;
    rewrite(
      write,
      found,
      { leased: 0, dueAt: park.retryAt },
      { attempt: attempt + 1, uncertain: uncertain || !noEffect, cutOff, pause: Math.ceil(retryIn), fence: undefined },
    );
    run.record({ kind: "call", ...placeOf(found), message: error.message, deadline: park.retryAt });
  };
}

function countTokens(run: EditedRun, { tokens }: CallResult): void {
  if (!tokens) return;
  for (const side of ["input", "output"] as const) {
    // The number is a provider's, and a tally holds only whole ones.
    const amount = tokens[side];
    if (!Number.isInteger(amount) || amount <= 0 || amount >= 2 ** 31) continue;
    run.count(tallyIds.hourly(run.row.pipeline, run.write.now, `tokens-${side}`), amount);
    run.count(tallyIds.total(run.row.pipeline, `tokens-${side}`), amount);
  }
}

export function endCall(found: FoundCall, result: CallResult): Change {
  const { row, body } = found;
  let { outputs } = result;
  let error = "error" in result ? result.error : undefined;
  try {
    checkLimits(outputs);
  } catch (thrown) {
    if (!(thrown instanceof Fault)) throw thrown;
    error ??= { code: thrown.code, message: thrown.message };
    outputs = undefined;
  }
  const mayHaveEffect = body.uncertain || !("error" in result && result.noEffect);
  return (write) => {
    const { run, park } = editPark(write, found);
    countTokens(run, result);
    removeCall(write, row, body.job);
    park.outputs = outputs && run.pack(outputs);
    noteEffectOf(write, found, mayHaveEffect ? { outputs: park.outputs, uncertain: "error" in result } : undefined);
    if (park.conversing)
      run.record({ kind: "result", ...placeOf(found), output: park.outputs, message: error?.message });
    park.settled = true;
    park.error = error;
    park.logs = result.logs?.length ? result.logs : undefined;
    park.repeat = mayHaveEffect ? { key: body.key ?? row.id, scope: body.scope } : undefined;
    (mayHaveEffect ? noteCallMade : noteCallRefused)(run, found.frame, park);
    run.state.pending--;
    readyPark(run, found);
  };
}
