/* What a retry of one run would take up again, asked of the rules that a retry follows. It changes nothing. */

import { Fault } from "@signalbox/model";
import { pagesSetAside } from "../signals/opening.ts";
import type { Branch, Park, RunBody, RunState } from "../state/formats.ts";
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
import { callAtRetry } from "../steps/failed-calls.ts";
import { failedCallOfVersion1, givenUpFault, retryFault } from "../steps/life.ts";
import { childAtRetry, fateOfChild, isLeftToModel } from "../steps/resume-runs.ts";
import { unlessFault } from "../steps/scope.ts";
import { callToTakeUp, runsStartedAt } from "../steps/step.ts";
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

/**
 * What is taken up at one node: a call, runs that it started, or with neither, the node from its beginning. A Call Pipeline
 * that has been mended starts a new child, and `replaces` the old.
 */
type Resumed = { node: string; keepsKey?: boolean; started?: readonly string[]; replaces?: readonly string[] };
type Resumption = { resumed: Resumed[]; complete: boolean };

/** A retry that is being thought through. */
interface Retry {
  read: Reading;
  run: Run;
  restart?: boolean;
}

/** A step whose config can no longer be worked out sends nothing, and starts nothing. */
function resumedStep({ read, run, restart }: Retry, { frame, node, again }: Frozen<Branch & { at: "node" }>): Resumed {
  if (!again) return { node };
  const place = requireFrame(read, run, frame);
  if (again.kind === "call")
    return { node, keepsKey: !!unlessFault(() => callAtRetry(read, run, place, again))?.again?.repeat };
  const isReplaced = unlessFault(() => childAtRetry(read, run, place, node, again, restart))?.replacement;
  return isReplaced ? { node, replaces: again.started } : { node, started: again.started };
}

/** A failure that its node's Error pin takes is not retried. */
function resumedPark(retry: Retry, frame: string | undefined, park: Frozen<Park> | undefined): Resumed[] {
  if (!park) return [];
  const { id: node, targets, definition } = retry.run.version.node(park.node);
  if (targets.has("error")) return [];
  if (park.kind === "call")
    return park.error ? [resumedStep(retry, { at: "node", frame, node, again: callToTakeUp(park) })] : [];
  if (park.kind !== "wait") return [];
  if (!park.started) {
    const isOverdue = park.settled ? park.timedOut : (park.deadline ?? Number.POSITIVE_INFINITY) <= retry.read.now;
    const asksAgain = park.poll && !definition.callTool && !targets.has("timeout");
    return isOverdue && asksAgain ? [{ node }] : [];
  }
  if (definition.does === "converse" && park.started.some((id) => isLeftToModel(retry.read, id))) return [];
  return [resumedStep(retry, { at: "node", frame, node, again: runsStartedAt(park) })];
}

function resumedBranch(retry: Retry, branch: Frozen<Branch>, isFirst: boolean): Resumed[] {
  const { read, run } = retry;
  if (branch.at === "park") {
    const park = findFrame(read, run, branch.frame)?.parks[branch.park];
    const goesOn = isFirst && (park?.conversing || park?.kind === "loop");
    return goesOn ? [{ node: park.node }] : resumedPark(retry, branch.frame, park);
  }
  if (branch.at !== "node" || !(isFirst || branch.again)) return [];
  const olderCall = isFirst && run.state.rowsSetAside && failedCallOfVersion1(read, run);
  return [resumedStep(retry, { ...branch, again: olderCall || branch.again })];
}

function resumedIn(retry: Retry): Resumption {
  const { read, run } = retry;
  const { undoing, root } = run.state;
  if (!undoing) return resumedInLine(retry, 1);
  const { effects, last } = sliceOfEffects(read, run, read.slice.rows);
  const parts = effects.flatMap(({ row: undoRow, failed: ready, parks = {} }) => {
    if (!ready) return [];
    const state = { ...run.state, ready, root: { ...root, parks }, undoRow } as RunState;
    const inBranch = new EditedRun(read.now, run.row, run.body as RunBody, state, run.version);
    return resumedInLine({ ...retry, run: inBranch }, ready.length);
  });
  const resumed = [...childrenToRetry(read, run), ...parts.flatMap((part) => part.resumed)];
  return { resumed, complete: last === undefined && parts.every((part) => part.complete) };
}

/** So many of the first branches in line have `failed`. */
function resumedInLine(retry: Retry, failed: number): Resumption {
  const { read, run } = retry;
  const { rows } = read.slice;
  const { ready } = run.state;
  const [page = { waits: [], calls: [] }, more] = pagesSetAside(read, run);
  const branches = ready.slice(0, rows);
  loadFrames(read, run, [...branches, ...page.waits, ...page.calls.map(({ body }) => body)]);
  const parkIn = (frame: string | undefined, number: number) => findFrame(read, run, frame)?.parks[number];
  const resumed = [
    ...read.loader.map([...branches.entries()], ([index, one]) => resumedBranch(retry, one, index < failed)).flat(),
    ...read.loader.map(page.waits, ({ frame, park }) => resumedPark(retry, frame, parkIn(frame, park))).flat(),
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
  const [first] = failed?.at === "node" && failed.again?.kind === "runs" ? [resumedStep({ read, run }, failed)] : [];
  const atFailedNode = first?.started ?? [];
  if (!run.body.calls || run.state.undoing) return atFailedNode;
  const others = resumedIn({ read, run }).resumed.flatMap(({ started = [] }) => started);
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
  (runId: string, restart?: boolean): Command<RunRetryPlan> =>
  (read) => {
    const run = requireRun(read, runId);
    const { pipeline } = run.row;
    const refusal = retryFault(read, run);
    if (refusal) return () => ({ pipeline, refusal, steps: [], children: [], complete: true });

    const { resumed, complete } = resumedIn({ read, run, restart });
    const started = [...new Set(resumed.flatMap((one) => one.started ?? []))];
    const examined = started.slice(0, read.slice.rows);
    for (const id of examined) wantRun(read, id);
    const replaced = resumed
      .flatMap(({ replaces = [] }) => replaces)
      .map((runId) => ({ runId, fate: "anew" as const }));
    const children = [...examined.map((id) => fateOf(read, id)), ...replaced];
    const steps = resumed
      .filter((one) => !one.started && !one.replaces)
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
