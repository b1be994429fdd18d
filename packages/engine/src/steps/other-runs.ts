/* Steps that reach other runs: emitting, starting a child, and taking up again the runs that a failed step had started. */
import { Fault, type Json, type JsonObject, LIMITS } from "@signalbox/model";
import type { Decision, Emit, RunEnd, StartRun } from "@signalbox/nodes";
import type { PipelineEntry } from "../catalog/catalog.ts";
import { checkEmit, emit, seenId, toEmission, wantEmit } from "../signals/emit.ts";
import { planRun, readSource, type Source, type Start } from "../signals/new-run.ts";
import { awaitsChild, hasLeftNothing, isInDoubt, noteAct, onlyTells } from "../state/doubt.ts";
import { noteEffect } from "../state/effects.ts";
import type { Branch, Called, Chain, Emission, FiringBody, Origin, RunsToResume } from "../state/formats.ts";
import { readGathered } from "../state/gathered.ts";
import { checkedMetadata } from "../state/metadata.ts";
import {
  type Change,
  type EditedRun,
  edit,
  type Frozen,
  findRun,
  type Reading,
  type Run,
  type Writing,
  wantRun,
} from "../state/run.ts";
import { failedChildrenOf, letChildrenGo } from "../waits/closing.ts";
import { addPark, placeOf, restIfStill } from "../waits/parks.ts";
import { retry, retryFault } from "./life.ts";
import { isRetried, leave, leaveToPark, parkFields, type Step, underWay } from "./step.ts";
import { newEffect } from "./undo.ts";

export function startable(entry: PipelineEntry): PipelineEntry {
  if (entry.version === 0) throw new Fault("not-published", `The pipeline "${entry.id}" is not published.`);
  if (entry.archived) throw new Fault("archived", `The pipeline "${entry.id}" is archived.`);
  return entry;
}

export function manualStart({ catalog }: Reading, { pipeline, version }: Source, payload: Json): Start {
  if (!version.manual) throw new Fault("no-manual-trigger", `The pipeline "${pipeline}" has no Manual Start node.`);
  version.checkPayload(payload, catalog.models);
  return { triggers: [version.manual], outputs: { payload } };
}

/** What a step hands on to a run that it starts. */
function originOf({ catalog }: Reading, { run, frame }: Step, metadata: Json | undefined): Origin {
  const { hops = 0, root, alert, memoryOf, traceparent } = run.state.chain;
  // Each iteration, and all that follows each waking, is a cause of its own.
  const ownRoot = `${frame.id ?? run.id}-${run.state.wokeAt ?? 0}`;
  return {
    by: { kind: "run", name: run.id },
    parentRunId: run.id,
    metadata: metadata === undefined ? run.body.metadata : checkedMetadata(metadata, catalog),
    chain: { hops: hops + 1, root: hops === 0 ? ownRoot : root, alert, memoryOf, traceparent },
    testRunId: run.row.testRunId ?? undefined,
  };
}

/** The Agents that wait for a run if this step does. */
function speakersAbove({ run, frame }: Step): Chain["speakers"] {
  const agent = frame.loop?.toolCall && frame.outer?.parks[frame.loop.park]?.conversing;
  const { speakers } = run.state.chain;
  return agent?.memory ? { ...speakers, [agent.execution]: agent.memory } : speakers;
}

/** What an awaited child does is counted apart, since it may turn out to be nothing. */
function noteHalfway(write: Writing, step: Step, awaitsChild = false): void {
  const run = edit(write, step.run);
  if (awaitsChild && !run.state.undoing) run.state.acted ||= "to-no-effect";
  else noteAct(run, step.frame, step.node.id);
  step.halfway = true;
}

const calledBy = ({ run, frame }: Step): Called =>
  run.state.undoing ? "to-undo" : onlyTells(frame) ? "to-tell" : true;

function newChild(read: Reading, step: Step, { pipeline, payload, metadata, awaited }: StartRun) {
  const { depth = 0, senders } = step.run.state.chain;
  const origin = originOf(read, step, metadata);
  if (awaited) {
    origin.called = calledBy(step);
    origin.underAgent = step.frame.loop?.toolCall ? true : step.run.body.underAgent;
    Object.assign(origin.chain, { depth: depth + 1, senders, speakers: speakersAbove(step) });
  }
  read.chains.refuseLoop(origin.chain);
  const entry = read.catalog.pipelines.get(pipeline);
  if (!entry) throw new Fault("unknown-pipeline", `There is no published pipeline "${pipeline}".`);
  const source = readSource(read, startable(entry));
  const create = planRun(read, source, manualStart(read, source, payload), origin);
  return (write: Writing) => {
    const [{ body }, child] = [edit(write, step.run), create(write)];
    if (awaited) body.calls = true;
    if (origin.called === true && child.live) body.childrenWithWork = (body.childrenWithWork ?? 0) + 1;
    return child.id;
  };
}

function noteChild(write: Writing, step: Step, child: string): string {
  const run = edit(write, step.run);
  const effect = step.effect ?? newEffect(run, step.frame, step.node);
  step.effect = effect && noteEffect(run, effect, { child });
  return child;
}

export function startChild(read: Reading, step: Step, decision: StartRun): Change {
  const create = newChild(read, step, decision);
  return (write) => {
    noteHalfway(write, step, decision.awaited);
    step.resumption = { from: "start", started: noteChild(write, step, create(write)) };
    step.decision = undefined;
  };
}

function emissionOf(read: Reading, step: Step, { fields, awaited }: Emit): Emission {
  const { depth, senders = 0 } = step.run.state.chain;
  const origin = originOf(read, step, fields.metadata);
  if (awaited) {
    Object.assign(origin.chain, { senders: senders + 1, depth, speakers: speakersAbove(step) });
    if (senders >= LIMITS.waitingSenders) {
      const cause = `${LIMITS.waitingSenders} senders above this one already wait for completion, which is the most there can be.`;
      throw new Fault("chain-too-deep", cause);
    }
  }
  checkEmit(read.catalog, fields, step.run.isTest);
  return toEmission(read.newId(), fields, origin);
}

/** An emit that its own run repeats is a duplicate and starts nothing, which must not pass for its subscribers' success. */
function startedBySameEmit(read: Reading, run: Run, emission: Emission): string[] | undefined {
  const mark = seenId(emission);
  if (mark === undefined) return undefined;
  wantEmit(read, emission);
  const seen = read.table("seen").get(mark, mark);
  const firing = seen && read.table("firings").get(seen.owner, null);
  return firing?.sender === run.id ? (JSON.parse(firing.body) as FiringBody).started : undefined;
}

export function emitFromNode(read: Reading, step: Step, decision: Emit): Change {
  const emission = emissionOf(read, step, decision);
  const startedBefore = decision.awaited ? startedBySameEmit(read, step.run, emission) : undefined;
  const send = emit(read, emission);
  return (write) => {
    noteHalfway(write, step);
    const emitted = send(write, () => {
      const run = leaveToPark(write, step);
      const { number } = addPark(run, step.frame, { kind: "emit", ...parkFields(run, step) });
      run.state.pending++;
      run.state.emitting = [...(run.state.emitting ?? []), emission.firingId];
      restIfStill(run, step.frame);
      return { runId: run.id, frame: step.frame.id, park: number };
    });
    step.resumption = emitted && { from: "emit", emitted, startedBefore };
    step.decision = undefined;
  };
}

/**
 * Whether a run is retried with a child's failure in hand, though that child or a run beneath it has since gone on.
 * The Error pin, or a model, would then do the same work another way.
 */
export function isFailureOutdated(read: Reading, { run, branch, from }: Step): boolean {
  if (from?.park.kind !== "wait" || !awaitsChild(from.park) || !isRetried(branch)) return false;
  const [end] = readGathered(read, run, from.number, from.park.arrivals) as RunEnd[];
  const child = end?.status === "failed" ? findRun(read, end.run) : undefined;
  return !!child && (child.row.status !== "failed" || !!child.body.mendedBeneath);
}

/** The failed step that is first in line gives up its child, and will begin anew. */
export function forgetFailedChild(run: EditedRun): void {
  const branch = run.state.ready[0] as Branch & { at: "node" };
  letChildrenGo(run, branch.node, failedChildrenOf(branch));
  branch.again = undefined;
}

export function takeUpAgain(step: Step): Change {
  const again = underWay(step) as RunsToResume;
  return (write) => {
    const run = leave(write, step);
    if (step.from)
      run.record({ kind: "closed", ...placeOf(step.from), message: "The child has gone on since it failed." });
    run.enqueue(step.frame, { at: "node", node: step.node.id, within: step.branch.within, again }, true);
  };
}

/** What a parent's retry does with one of the runs that its failed step had started. */
export function fateOfChild(read: Reading, id: string, restart = false): "keep" | "retry" | "anew" {
  const child = findRun(read, id);
  if (child && (child.live || child.row.status === "completed")) return "keep";
  const fault = child && retryFault(read, child);
  if (child && !fault) return "retry";
  const neverBegan = child?.row.status === "rejected" || child?.row.status === "blocked";
  // An Agent has stopped so as not to make that call under a second key.
  const isUndone = child?.body.undone && !(child.body.underAgent && isInDoubt(child));
  if (restart || neverBegan || child?.body.harmless || isUndone) return "anew";
  const cause = !child
    ? "It has been deleted."
    : child.row.status === "failed"
      ? `A retry of it is refused (${fault?.code}).`
      : `It is ${child.row.status}.`;
  const advice = 'Starting it anew could repeat what it has done. To do that all the same, retry with "restart".';
  throw new Fault("child-ended", `The run ${id}, beneath this one, cannot go on. ${cause} ${advice}`, 422, {
    runId: id,
  });
}

/**
 * Deals with the next of the runs that a step had started before it failed. One that failed is retried where it stands.
 * `decision` is the one that started them. After the last, the node resumes with them all.
 */
export function resumeRuns(read: Reading, step: Step, again: Frozen<RunsToResume>, decision: Decision): Change {
  const index = step.resumed ?? 0;
  if (index === 0) for (const id of again.started) wantRun(read, id);
  const id = again.started[index];
  const fate = id === undefined ? "keep" : fateOfChild(read, id, step.run.state.restartsChildren);
  const child = id === undefined ? undefined : findRun(read, id);
  const by = { kind: "run" as const, name: step.run.id };
  const revive = child && fate === "retry" ? retry(read, child, by, step.run.state.restartsChildren) : undefined;
  const replace = fate === "anew" ? replacement(read, step, decision, child) : undefined;
  const memo: JsonObject | undefined = id === undefined ? again.memo && read.values.unpack(again.memo) : undefined;
  const leftNothing = child !== undefined && hasLeftNothing(child);
  return (write) => {
    noteHalfway(write, step, again.owns);
    revive?.(write);
    if (replace) {
      if (child && again.owns) write.later({ kind: "cancel", runId: child.id, by });
      // What the old child has done stays an effect of its own.
      if (!leftNothing) step.effect = undefined;
      const started = again.started.with(index, noteChild(write, step, replace(write) ?? (id as string)));
      step.again = { ...again, effect: step.effect, started };
    }
    step.resumed = index + 1;
    if (id === undefined) step.resumption = { from: "retry", started: [...again.started], memo };
  };
}

/** Starts a run in the place of one that cannot go on, if anything still starts it. */
function replacement(read: Reading, step: Step, decision: Decision, old: Run | undefined) {
  if (decision.do === "start") return newChild(read, step, decision);
  if (decision.do !== "emit" || !old) return undefined;
  const fields = { ...decision.fields, id: undefined, pipeline: old.row.pipeline };
  const send = emit(read, { ...emissionOf(read, step, { ...decision, fields }), onlyStarts: true });
  return (write: Writing) => send(write)?.started[0];
}
