import { Fault, type Json, type JsonObject, measureJson, setField } from "@signalbox/model";
import type { Loop } from "@signalbox/nodes";
import { Damage, parsed } from "../state/damage.ts";
import type { LoopPark, WaitPark } from "../state/formats.ts";
import { gather, nothingGathered } from "../state/gathered.ts";
import { isRound } from "../state/rounds.ts";
import { type Change, type EditedRun, edit, type Frame, type Reading, type Run, type Writing } from "../state/run.ts";
import { sortable } from "../storage/keys.ts";
import type { BodyRow } from "../storage/tables.ts";
import { closeIterations, dropBranchesOf } from "../waits/closing.ts";
import {
  addPark,
  editPark,
  hasParks,
  itemsPrefix,
  type Parked,
  parkAt,
  partId,
  placeOf,
  readyPark,
  removePark,
  restIfStill,
} from "../waits/parks.ts";
import { beginEnding } from "./life.ts";
import { wantWaitsAhead } from "./look-ahead.ts";
import { evaluateIn, storedValue } from "./scope.ts";
import { branchOut, checkLimits, isKept, leave, parkFields, type Step, shortened } from "./step.ts";

/** A long list is kept in pages of about this size, so that beginning one iteration does not read all of it. */
const PAGE_BYTES = 16 * 1024;
type Page = [firstIndex: number, items: Json[]];
const parsedPages = new WeakMap<BodyRow, Page>();

function writePages(run: EditedRun, number: number, items: Json[]): void {
  for (let from = 0, to = 0; from < items.length; from = to) {
    for (let size = 0; to < items.length && size < PAGE_BYTES; to++) size += measureJson(items[to] as Json).size + 1;
    const body = JSON.stringify([from, items.slice(from, to)] satisfies Page);
    run.write.table("pages").insert({ id: itemsPrefix(run, number) + sortable(from), body });
    run.write.spend(0, body.length);
  }
}

/** The items that are at hand, the place of the next among them, and their page if the list is in pages. */
function itemsAtHand(read: Reading, { run, number, park }: Parked<LoopPark>) {
  if (!park.paged) return { items: read.values.unpack(park.input).items as Json[], next: park.begun };
  const [page] = read.table("pages").list({ prefix: itemsPrefix(run, number), lock: run.id }, 1);
  if (!page) throw new Damage("The items of a For Each are missing.");
  const [from, items] = parsedPages.get(page) ?? parsed<Page>(page);
  parsedPages.set(page, [from, items]);
  return { items, next: park.begun - from, page };
}

/** Iterations are made one at a time, as their turn comes, so those still to come cost nothing. */
function goRound(write: Writing, loop: Parked<LoopPark>, first: boolean): void {
  const { run, park } = editPark(write, loop);
  if (park.ended === park.size && isRound(park)) {
    removePark(run, loop);
    restIfStill(run, loop.frame);
  } else if (park.ended === park.size) {
    park.settled = true;
    readyPark(run, loop, first);
  } else if (!park.due && park.begun < park.size && park.begun - park.ended < park.concurrency) {
    park.due = true;
    run.enqueue(loop.frame, { at: "loop", park: loop.number, within: park.within }, first);
  }
}

function outputsBefore(run: Run, frame: Frame, node: string): LoopPark["before"] {
  const found = run.version.graph.bodyOf(node).shared.flatMap((name) => {
    const outputs = storedValue(run, frame, name);
    return outputs ? [[name, outputs] as const] : [];
  });
  return found.length > 0 ? Object.fromEntries(found) : undefined;
}

export function beginLoop(step: Step, { concurrency }: Loop): Change {
  const { items } = step.config as { items: Json[] };
  return (write) => {
    const run = leave(write, step);
    const paged = measureJson(items).size > 4 * PAGE_BYTES || undefined;
    // A For Each ends by itself, unless a cycle comes back to it. So each item may take as many steps as a run.
    const steps = run.version.graph.isOnCycle(step.node.id) ? undefined : run.state.steps;
    const progress = { size: items.length, concurrency, begun: 0, ended: 0, paged, steps, results: nothingGathered() };
    const loop = addPark<LoopPark>(run, step.frame, {
      kind: "loop",
      ...parkFields(run, step),
      ...progress,
      before: outputsBefore(run, step.frame, step.node.id),
    });
    if (paged) writePages(run, loop.number, items);
    run.record({ kind: "wait", ...placeOf(loop), input: loop.park.input });
    goRound(write, loop, true);
  };
}

/** Runs a wait's Notify branch for each of these outputs, all at once, as a side branch of the wait. */
export function beginRound(run: EditedRun, wait: Parked<WaitPark>, items: JsonObject[], round: number): void {
  const { node, within = [] } = wait.park;
  const loop = addPark<LoopPark>(run, wait.frame, {
    ...{
      kind: "loop",
      round,
      node,
      within: [...within, wait.number],
      since: run.write.now,
      input: run.pack({ items }),
    },
    ...{ size: items.length, concurrency: items.length, begun: 0, ended: 0, steps: run.state.steps },
    results: nothingGathered(),
    before: outputsBefore(run, wait.frame, node),
  });
  goRound(run.write, loop, false);
}

export function beginIteration(read: Reading, loop: Parked<LoopPark>): Change {
  const { items, next, page } = itemsAtHand(read, loop);
  const item = items[next] ?? null;
  wantWaitsAhead(read, loop, items, next);
  return (write) => {
    const { run, park } = editPark(write, loop);
    const node = run.version.node(park.node);
    run.dequeue(loop.frame);
    park.due = false;
    const index = park.begun++;
    if (page && next === items.length - 1) write.table("pages").remove(page.id);
    const path = [...(loop.frame.loop?.path ?? []), (park.round ?? 0) + index];
    const frame = {
      id: partId(run, loop.number, index),
      outer: run.own(loop.frame),
      outputs: {},
      parks: {},
      busy: 0,
      loop: { frame: loop.frame.id, park: loop.number, node: node.id, path },
    };
    if (isKept(run, frame, node))
      setField(frame.outputs, node.id, run.pack(isRound(park) ? (item as JsonObject) : { item, index }));
    run.addFrame(frame);
    restIfStill(run, loop.frame);
    branchOut(run, frame, park.within, run.version.graph.iterationTargets(node.id));
    goRound(write, loop, false);
  };
}

/** Ends an iteration, if its last branch has. */
export function endIteration(read: Reading, run: Run, frame: Frame): Change {
  const loop = frame.loop && parkAt(run, frame.outer, frame.loop.park, "loop");
  if (!loop || frame.busy > 1 || hasParks(frame)) return (write) => edit(write, run).dequeue(frame);
  const { config, deferredPaths } = run.version.node(loop.park.node);
  const expression = config.deferred.result;
  let result: Json;
  try {
    result = expression ? evaluateIn(read, { run, frame }, expression, deferredPaths) : null;
    checkLimits({ result });
  } catch (thrown) {
    if (!(thrown instanceof Fault)) throw thrown;
    return failLoop(loop, thrown);
  }
  return (write) => {
    const { run: edited, park } = editPark(write, loop);
    edited.dequeue(frame);
    if (!isRound(park) && !frame.loop?.toolCall)
      gather(edited, loop.number, park.results, frame.loop?.path.at(-1) as number, { result });
    for (const [node, outputs] of Object.entries(frame.outputs)) {
      if (node !== park.node) setField(edited.own(loop.frame).outputs, node, outputs);
    }
    edited.removeFrame(frame.id as string);
    edited.state.steps = Math.min(edited.state.steps, park.steps ?? Number.POSITIVE_INFINITY);
    park.ended++;
    goRound(write, loop, true);
  };
}

function failLoop(loop: Parked<LoopPark>, fault: Fault): Change {
  const error = { code: fault.code, message: shortened(fault.message) };
  return (write) => {
    const { run, park } = editPark(write, loop);
    if (!run.version.node(park.node).targets.has("error")) {
      // The iterations stay as they are, so that a retry only works out this result again.
      run.record({
        kind: "step",
        ...placeOf(loop),
        park: undefined,
        input: park.input,
        output: [{ error }],
        pin: "error",
      });
      beginEnding(run, { status: "failed", error: { ...error, node: park.node } });
      return;
    }
    park.error = error;
    endEarly(run, loop);
  };
}

/** Closes the iterations that are left, and puts their node first in line. */
export function endEarly(run: EditedRun, loop: Parked<LoopPark>): void {
  closeIterations(run, loop);
  dropBranchesOf(run, loop);
  Object.assign(loop.park, { begun: loop.park.size, ended: loop.park.size });
  goRound(run.write, loop, true);
}
