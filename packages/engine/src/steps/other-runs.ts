/* Steps that reach other runs: emitting, and starting a child. */
import { Fault, type Json, LIMITS } from "@signalbox/model";
import type { Emit, StartRun } from "@signalbox/nodes";
import type { PipelineEntry } from "../catalog/catalog.ts";
import { checkEmit, emit, seenId, toEmission, wantEmit } from "../signals/emit.ts";
import { planRun, readSource, type Source, type Start } from "../signals/new-run.ts";
import { noteAct } from "../state/doubt.ts";
import { noteEffect } from "../state/effects.ts";
import type { Called, Chain, Emission, FiringBody, Origin } from "../state/formats.ts";
import { checkedMetadata } from "../state/metadata.ts";
import { onlyTells } from "../state/rounds.ts";
import { type Change, edit, type Reading, type Run, type Writing } from "../state/run.ts";
import { addPark, restIfStill } from "../waits/parks.ts";
import { leaveToPark, parkFields, type Step } from "./step.ts";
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
export function noteHalfway(write: Writing, step: Step, awaitsChild = false): void {
  const run = edit(write, step.run);
  if (awaitsChild && !run.state.undoing) run.state.acted ||= "to-no-effect";
  else noteAct(run, step.frame, step.node.id);
  step.halfway = true;
}

const calledBy = ({ run, frame }: Step): Called =>
  run.state.undoing ? "to-undo" : onlyTells(frame) ? "to-tell" : true;

export function newChild(read: Reading, step: Step, { pipeline, payload, metadata, awaited }: StartRun) {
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

export function noteChild(write: Writing, step: Step, child: string): string {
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

export function emissionOf(read: Reading, step: Step, { fields, awaited }: Emit): Emission {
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
