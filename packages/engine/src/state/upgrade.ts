/* Reads what is stored, in whichever version it was written, and gives today's form. */
import { isJsonObject, type RunError } from "@signalbox/model";
import type { CompiledVersion } from "../catalog/compiled-version.ts";
import { sortable } from "../storage/keys.ts";
import type { BodyRow, RunRow } from "../storage/tables.ts";
import {
  type Branch,
  type CallPark,
  type Origin,
  type Packed,
  type RunBody,
  type RunState,
  STATE_VERSION,
  type StoredFrame,
} from "./formats.ts";
import { readJournalRow } from "./journal.ts";

type Stored = Record<string, unknown>;

function rename(stored: unknown, names: Record<string, string>): void {
  if (!isJsonObject(stored)) return;
  for (const [old, name] of Object.entries(names)) {
    if (old in stored) (stored as Stored)[name] = stored[old];
    delete stored[old];
  }
}

function frameFromVersion1(frame: StoredFrame): void {
  for (const park of Object.values(frame.parks)) rename(park, { under: "within", restarted: "started" });
}

/** The runs that the failed node had started. Version 1 listed those of earlier failures in front of them. */
function startedByFailedNode({ error, superseded = [] }: { error?: RunError; superseded?: string[] }): string[] {
  if (error?.code === "child-failed") return superseded.slice(-1);
  return error?.code === "subscriber-failed" || error?.code === "wait-timeout" ? superseded : [];
}

function stateFromVersion1(state: RunState, row: RunRow): void {
  rename(state, { lineage: "chain", hasMail: "hasSaved", lastMail: "lastSaved", suspended: "rowsSetAside" });
  rename(state.finishing, { lastMail: "lastSaved" });
  const finishing = state.finishing && "branch" in state.finishing ? [state.finishing.branch] : [];
  for (const branch of [...state.ready, ...finishing]) rename(branch, { under: "within" });
  frameFromVersion1(state.root);
  const failed: Branch | undefined = state.ready[0];
  const started = startedByFailedNode(JSON.parse(row.body));
  // The rest of an emit's result was not kept.
  const memo: Packed = [{ outcome: "delivered", reached: [] }];
  if (failed?.at === "node" && started.length > 0) failed.again = { kind: "runs", started, memo };
  // It was retried, and is in the queue.
  if (state.rowsSetAside && row.status !== "failed") state.chores = [{ do: "open", retried: true }];
  Object.assign(state, { v: STATE_VERSION, acted: true });
}

/**
 * Version 1 did not mark who calls whom, but it counted the Call Pipelines around a run. A sender that waits hands that
 * count on to its subscribers, which are nobody's children.
 */
function markCalls(body: RunBody, { chain }: RunState, { nodes, startsOn }: CompiledVersion): void {
  if (chain.depth && (!chain.senders || startsOn.size === 0)) body.called = true;
  const calls = [...nodes.values()].flatMap(({ definition, written }) => definition.calledPipelines?.(written) ?? []);
  if (calls.some(({ awaited }) => awaited)) body.calls = true;
}

/** Given the rest of the `run`, it also adds to its body what an older version did not note there. */
export function readState(row: RunRow, run?: { body: RunBody; version: CompiledVersion }): RunState {
  const state: RunState = JSON.parse(row.state as string);
  if (!Array.isArray(state.ready) || !isJsonObject(state.root.parks as unknown)) throw new Error("It has no branches.");
  const isOlder = state.v !== STATE_VERSION;
  if (isOlder) stateFromVersion1(state, row);
  if (!state.chain || Number.isNaN(state.seq + state.lastPark + state.root.busy)) throw new Error("It lacks a field.");
  if (isOlder && run) markCalls(run.body, state, run.version);
  return state;
}

export function readFrame(body: string): StoredFrame {
  const frame: StoredFrame & { v?: number } = JSON.parse(body);
  if (!isJsonObject(frame.parks as unknown) || !frame.loop) throw new Error("It is no iteration.");
  if (frame.v !== STATE_VERSION) frameFromVersion1(frame);
  return frame;
}

/** For an origin inside a saved signal or an emit, which have no version of their own. */
export function upgradeOrigin(origin: Origin | undefined): void {
  if (origin && !origin.chain) rename(origin, { lineage: "chain", realm: "testRunId" });
}

/**
 * Version 1 kept nothing of a call at which a run failed, but the journal's last row has it. Unless its reply was a
 * refusal, it may have taken effect.
 */
export function callThatFailedInVersion1(runId: string, node: string, lastRow: BodyRow): CallPark | undefined {
  const { at, entries } = readJournalRow(lastRow);
  const {
    park,
    input,
    output,
    startedAt = at,
  } = entries.findLast((entry) => entry.kind === "step" && entry.node === node) ?? {};
  const status = Number(output?.[0].status);
  if (park === undefined || !input || (status >= 400 && status < 500 && status !== 409)) return undefined;
  return { kind: "call", node, since: startedAt, input, repeat: { key: `${runId}-${sortable(park)}` } };
}
