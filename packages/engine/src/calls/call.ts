import { sha256 } from "@noble/hashes/sha2.js";
import { utf8ToBytes } from "@noble/hashes/utils.js";
import { Fault, type JsonObject, ownField } from "@signalbox/model";
import { checkedConfig, type Lane, type OutsideCall } from "@signalbox/nodes";
import type { Batch } from "../batch/batch.ts";
import type { Packed } from "../batch/values.ts";
import { schedule } from "../runs/advance.ts";
import { blaming } from "../runs/damaged-run.ts";
import { findRun, wantRun } from "../runs/loaded-run.ts";
import { addPark, type Parked, parkId, placeOf, readPartId, readyPark, restIfStill } from "../runs/parks.ts";
import { storedValue } from "../runs/scope.ts";
import { isOrphaned, planOrphanClosing } from "../runs/side-branches.ts";
import type { CallPark } from "../runs/state.ts";
import { checkLimits, goOn, leave, parkFields, type Step } from "../runs/step.ts";
import type { CallRow } from "../storage/tables.ts";
import type { Call, CallResult } from "./runner.ts";

/** Short enough that a call cut off by a kill is made again within 30 s. */
export const LEASE_MILLISECONDS = 20_000;

export interface CallBody {
  frame?: string;
  attempt: number;
  /** Changes with each claim, so that an instance which lost its lease cannot write. */
  fence?: string;
  /** What the fields that read secrets are evaluated with, the same on every try. */
  scope?: { values: Record<string, Packed>; seed: number };
}

export interface ClaimedCall {
  call: Call;
  lane: Lane;
  fence: string;
}

export function beginCall(step: Step, { lane }: OutsideCall): void {
  const { run, node, branch, frames } = step;
  const { batch } = run;
  if (node.pinned && run.body.realm !== undefined) {
    goOn(step, { do: "next", outputs: node.pinned });
    return;
  }
  const stored = (node.withheld?.config.roots ?? []).map((name) => [name, storedValue(run, frames, name)] as const);
  const values = Object.fromEntries(stored.filter((pair): pair is [string, Packed] => pair[1] !== undefined));
  for (const value of Object.values(values)) run.values.unpack(value);
  leave(step);
  const parked = addPark<CallPark>(run, branch.frame, { kind: "call", ...parkFields(step) });
  run.state.pending++;
  run.record({ kind: "call", ...placeOf(parked), input: parked.park.input });
  const body: CallBody = {
    frame: branch.frame,
    attempt: 1,
    scope: node.withheld && { values, seed: batch.services.random() },
  };
  const row = { id: parkId(run, parked.number), lane, dueAt: batch.now, leased: 0, body: JSON.stringify(body) };
  batch.table("calls").put(row);
  // Claimed with the commit that makes it, which saves one.
  if (batch.callRoom[lane] > 0) claim({ ...parked, row, body });
  restIfStill(run, branch.frame);
}

interface FoundCall extends Parked<CallPark> {
  row: CallRow;
  body: CallBody;
}

function findCall(batch: Batch, id: string): FoundCall | undefined {
  const { runId, number } = readPartId(id);
  wantRun(batch, runId);
  const row = batch.table("calls").get(id, runId);
  if (!row) return undefined;
  return blaming(runId, () => {
    const body: CallBody = JSON.parse(row.body);
    const run = findRun(batch, runId);
    const park = run?.frame(body.frame).parks[number];
    if (!run || park?.kind !== "call") throw new Error(`The call ${id} has no park.`);
    return { run, frame: body.frame, number, park, row, body };
  });
}

export function claimDueCall(batch: Batch, id: string): void {
  const found = findCall(batch, id);
  if (!found || found.row.dueAt > batch.now || batch.callRoom[found.row.lane as Lane] <= 0) return;
  blaming(found.run.id, () => claim(found));
}

function seededRandom(seed: number): () => number {
  let drawn = 0;
  return () => new DataView(sha256(utf8ToBytes(`${seed} ${drawn++}`)).buffer).getUint32(0) / 2 ** 32;
}

function claim({ run, park, row, body }: FoundCall): void {
  const { batch } = run;
  const { definition, withheld } = run.version.node(park.node);
  const input = run.values.unpack(park.input);
  const { values = {}, seed = 0 } = body.scope ?? {};
  const scope = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, run.values.unpack(value)]));
  const { since } = park;
  const config = (secrets: Record<string, string>): JsonObject => {
    const read = (name: string) => (name === "secrets" ? secrets : ownField(scope, name));
    const filled = withheld?.config.evaluate({ read, now: since, random: seededRandom(seed) });
    return checkedConfig(definition, { ...input, ...filled });
  };
  const lane = row.lane as Lane;
  const fence = batch.newId();
  batch
    .table("calls")
    .put({ ...row, leased: 1, dueAt: batch.now + LEASE_MILLISECONDS, body: JSON.stringify({ ...body, fence }) });
  batch.callRoom[lane]--;
  const call: Call = {
    id: row.id,
    idempotencyKey: row.id,
    repeat: body.attempt > 1,
    runId: run.id,
    node: park.node,
    type: definition.type,
    attempt: body.attempt,
    traceparent: run.state.lineage.traceparent,
    readsSecrets: withheld !== undefined,
    config,
  };
  batch.claimedCalls.push({ call, lane, fence });
}

/** Keeps a call for another lease, or gives it back for anyone to make. Says whether it was still held. */
export function holdCall(batch: Batch, { call, fence }: ClaimedCall, keep: boolean): boolean {
  const row = batch.table("calls").get(call.id, call.runId);
  if (!row?.leased || (JSON.parse(row.body) as CallBody).fence !== fence) return false;
  batch.table("calls").put({ ...row, leased: Number(keep), dueAt: batch.now + (keep ? LEASE_MILLISECONDS : 0) });
  return true;
}

/** Records a call's result, once: a second report, or one from a lost lease, changes nothing. */
export function recordResult(batch: Batch, { call, fence }: ClaimedCall, result: CallResult): void {
  const found = findCall(batch, call.id);
  if (found?.row.leased && found.body.fence === fence) endCall(batch, found, result);
}

/** Gives a call its result without making it, for an engine that has no runner. */
export function resolveCall(batch: Batch, id: string, result: CallResult): void {
  const found = findCall(batch, id);
  if (found) endCall(batch, found, result);
}

function endCall(batch: Batch, found: FoundCall, result: CallResult): void {
  const { run, park, row, body } = found;
  let error = "error" in result ? result.error : undefined;
  if ("error" in result && result.retryIn !== undefined) {
    if (isOrphaned(run.framesAround(found.frame), park.under)) {
      const stop = planOrphanClosing(run, found.frame, found);
      run.record({ kind: "call", ...placeOf(found), message: result.error.message });
      stop();
      schedule(run);
      return;
    }
    const dueAt = batch.now + Math.ceil(result.retryIn);
    batch
      .table("calls")
      .put({ ...row, leased: 0, dueAt, body: JSON.stringify({ ...body, attempt: body.attempt + 1 }) });
    run.record({ kind: "call", ...placeOf(found), message: result.error.message, deadline: dueAt });
    return;
  }
  try {
    checkLimits(result.outputs);
    park.outputs = result.outputs && run.values.pack(result.outputs);
  } catch (thrown) {
    if (!(thrown instanceof Fault)) throw thrown;
    error ??= { code: thrown.code, message: thrown.message };
  }
  batch.table("calls").remove(row.id);
  Object.assign(park, { settled: true, error, logs: result.logs?.length ? result.logs : undefined });
  run.state.pending--;
  readyPark(found);
  schedule(run);
}
