/* What a retry of one run would take up again, asked of the rules that a retry follows. It changes nothing. */

import { Fault } from "@signalbox/model";
import { pagesSetAside } from "../signals/opening.ts";
import type { Branch, CallPark, Park, RunBody, RunState, RunsToResume } from "../state/formats.ts";
import {
  EditedRun,
  type Frozen,
  findFrame,
  loadFrames,
  type Reading,
  type Run,
  requireFrame,
  requireRun,
  wantRun,
} from "../state/run.ts";
import type { Command } from "../state/run-batch.ts";
import { callToRepeat } from "../steps/failed-calls.ts";
import { failedCallOfVersion1, givenUpFault, retryFault } from "../steps/life.ts";
import { callsAnew, fateOfChild } from "../steps/resume-runs.ts";
import { childrenToRetry, sliceOfEffects } from "../steps/undo.ts";
import { readPartId } from "../waits/parks.ts";

/** A node that is executed again. One that calls outside does so under the key of its earlier tries, or a new one. */
interface RetriedStep {
  node: string;
  /** A `keyless` call may have taken effect, and nothing would tell its receiver that it is a repeat. */
  key?: "same" | "new" | "keyless";
}

export interface RunRetryPlan {
  pipeline: string;
  /** Why it cannot be retried, if it cannot. With `given-up`, the rest says what `force` would do. */
  refusal?: Fault;
  steps: RetriedStep[];
  /** `ended` is a child that only `restart` starts anew. */
  children: { runId: string; fate: ReturnType<typeof fateOfChild> | "ended" }[];
  /** False if the run has more under way than one slice holds. */
  complete: boolean;
}

/** What is taken up at one node: a call, runs that it started, or with neither, the node from its beginning. */
type Resumed = { node: string; keepsKey?: boolean; started?: readonly string[] };

/** A call whose config can no longer be worked out sends nothing. */
function repeatOf(read: Reading, run: Run, frame: string | undefined, call: Frozen<CallPark>) {
  try {
    return callToRepeat(read, run, requireFrame(read, run, frame), call);
  } catch (thrown) {
    if (thrown instanceof Fault) return undefined;
    throw thrown;
  }
}

const resumedAt = (node: string, again: Frozen<CallPark | RunsToResume> | undefined): Resumed =>
  again?.kind === "runs" ? { node, started: again.started } : { node, keepsKey: again?.repeat !== undefined };

/** A failure that its node's Error pin takes is not retried. */
function resumedPark(run: Run, park: Frozen<Park> | undefined): Resumed[] {
  if (!park || run.version.node(park.node).targets.has("error")) return [];
  if (park.kind === "wait") return park.started ? [{ node: park.node, started: park.started }] : [];
  return park.kind === "call" && park.error ? [resumedAt(park.node, park)] : [];
}

function resumedBranch(read: Reading, run: Run, branch: Frozen<Branch>, isFirst: boolean): Resumed[] {
  if (branch.at === "park") {
    const park = findFrame(read, run, branch.frame)?.parks[branch.park];
    if (isFirst && park?.conversing) return [{ node: park.node }];
    if (park?.kind === "call" && park.error)
      return resumedPark(run, { ...park, repeat: repeatOf(read, run, branch.frame, park)?.repeat });
    return isFirst && park?.kind === "loop" ? [{ node: park.node }] : resumedPark(run, park);
  }
  if (branch.at !== "node" || !(isFirst || branch.again)) return [];
  if (callsAnew(read, run, branch)) return [{ node: branch.node }];
  const olderCall = isFirst && run.state.rowsSetAside && failedCallOfVersion1(read, run);
  const again = olderCall || branch.again;
  return [resumedAt(branch.node, again?.kind === "call" ? repeatOf(read, run, branch.frame, again) : again)];
}

type Resumption = { resumed: Resumed[]; complete: boolean };

function resumedIn(read: Reading, run: Run): Resumption {
  const { undoing, root } = run.state;
  if (!undoing) return resumedInLine(read, run, 1);
  const { effects, last } = sliceOfEffects(read, run, read.slice.rows);
  const parts = effects.flatMap(({ row: undoRow, failed: ready, parks = {} }) => {
    if (!ready) return [];
    const state = { ...run.state, ready, root: { ...root, parks }, undoRow } as RunState;
    return resumedInLine(read, new EditedRun(read.now, run.row, run.body as RunBody, state, run.version), ready.length);
  });
  const resumed = [...childrenToRetry(read, run), ...parts.flatMap((part) => part.resumed)];
  return { resumed, complete: last === undefined && parts.every((part) => part.complete) };
}

/** So many of the first branches in line have `failed`. */
function resumedInLine(read: Reading, run: Run, failed: number): Resumption {
  const { rows } = read.slice;
  const { ready } = run.state;
  const [page = { waits: [], calls: [] }, more] = pagesSetAside(read, run);
  const branches = ready.slice(0, rows);
  loadFrames(read, run, [...branches, ...page.waits, ...page.calls.map(({ body }) => body)]);
  const parkIn = (frame: string | undefined, number: number) => findFrame(read, run, frame)?.parks[number];
  const resumed = [
    ...branches.flatMap((branch, index) => resumedBranch(read, run, branch, index < failed)),
    ...page.waits.flatMap(({ frame, park }) => resumedPark(run, parkIn(frame, park))),
    ...page.calls.flatMap(({ id, body }) => {
      const park = parkIn(body.frame, readPartId(id).number);
      const isToolCall = findFrame(read, run, body.frame)?.loop?.toolCall !== undefined;
      const keepsKey = !park?.conversing && (!isToolCall || body.uncertain);
      return park ? { node: park.node, keepsKey } : [];
    }),
  ];
  return { resumed, complete: !more && ready.length <= rows };
}

/** Of a run that is not undoing, those that a retry deals with at once, as far as they are cheap to find. */
function childrenToResume(read: Reading, run: Run): readonly string[] {
  const [failed] = run.state.ready;
  const atFailedNode =
    failed?.at === "node" && failed.again?.kind === "runs" && !callsAnew(read, run, failed) ? failed.again.started : [];
  if (!run.body.calls || run.state.undoing) return atFailedNode;
  const others = resumedIn(read, run).resumed.flatMap(({ started = [] }) => started);
  const ids = [...new Set([...atFailedNode, ...others.slice(0, read.slice.rows)])];
  for (const id of ids) wantRun(read, id);
  return ids;
}

/** Throws `child-ended` if a retry would meet such a run among the first slice of those beneath. */
export function requireChildrenCanGoOn(read: Reading, run: Run): void {
  const resumed = [run];
  for (const caller of resumed)
    for (const id of childrenToResume(read, caller))
      if (fateOfChild(read, id) === "retry" && resumed.length < read.slice.rows) resumed.push(requireRun(read, id));
}

function fateOf(read: Reading, runId: string): RunRetryPlan["children"][number] {
  try {
    return { runId, fate: fateOfChild(read, runId) };
  } catch (thrown) {
    if (thrown instanceof Fault && thrown.code === "child-ended") return { runId, fate: "ended" };
    throw thrown;
  }
}

export const planRetry =
  (runId: string): Command<RunRetryPlan> =>
  (read) => {
    const run = requireRun(read, runId);
    const { pipeline } = run.row;
    const refusal = retryFault(read, run);
    if (refusal) return () => ({ pipeline, refusal, steps: [], children: [], complete: true });

    const { resumed, complete } = resumedIn(read, run);
    const started = [...new Set(resumed.flatMap((one) => one.started ?? []))];
    const examined = started.slice(0, read.slice.rows);
    for (const id of examined) wantRun(read, id);
    const children = examined.map((id) => fateOf(read, id));
    const steps = resumed
      .filter((one) => !one.started)
      .map(({ node, keepsKey }): RetriedStep => {
        const { definition } = run.version.node(node);
        const sends = definition.callsOutside && definition.hasEffects && !definition.cutOffError;
        // An Agent's turns have no effect, so only a call of an MCP server's tool can have one.
        if (definition.does === "converse") return { node, key: keepsKey ? "keyless" : undefined };
        return { node, key: sends ? (keepsKey ? "same" : "new") : undefined };
      });
    const isWhole = complete && examined.length === started.length;
    return () => ({ pipeline, refusal: givenUpFault(run), steps, children, complete: isWhole });
  };
