import { Fault, type Json, setField } from "@signalbox/model";
import type { Loop } from "@signalbox/nodes";
import { close, dropBranches, planClosing } from "./closing.ts";
import type { LoadedRun } from "./loaded-run.ts";
import { addPark, hasParks, type Parked, partId, placeOf, readyPark, restIfStill } from "./parks.ts";
import { scopeOf, storedValue } from "./scope.ts";
import type { Branch, Frame, LoopPark } from "./state.ts";
import { branchOut, checkLimits, leave, parkFields, type Step } from "./step.ts";
import { addToTray, emptyTray } from "./tray.ts";

export function loopAt(run: LoadedRun, frame: string | undefined, number: number): Parked<LoopPark> {
  return { run, frame, number, park: run.frame(frame).parks[number] as LoopPark };
}

/** Iterations are made one at a time, as their turn comes, so those still to come cost nothing. */
function goRound(loop: Parked<LoopPark>, first: boolean): void {
  const { run, frame, number, park } = loop;
  if (park.ended === park.size) {
    park.settled = true;
    readyPark(loop, first);
  } else if (!park.due && park.begun < park.size && park.begun - park.ended < park.concurrency) {
    park.due = true;
    run.enqueue({ at: "loop", park: number, frame, under: park.under }, first);
  }
}

function outputsBefore({ run, node, frames }: Step): LoopPark["before"] {
  const found = run.version.graph.bodyOf(node.id).shared.flatMap((name) => {
    const outputs = storedValue(run, frames, name);
    return outputs ? [[name, outputs] as const] : [];
  });
  return found.length > 0 ? Object.fromEntries(found) : undefined;
}

export function beginLoop(step: Step, { concurrency }: Loop): void {
  const size = (step.config as { items: Json[] }).items.length;
  leave(step);
  const progress = { size, concurrency, begun: 0, ended: 0, results: emptyTray(), before: outputsBefore(step) };
  const loop = addPark<LoopPark>(step.run, step.branch.frame, { kind: "loop", ...parkFields(step), ...progress });
  step.run.record({ kind: "wait", ...placeOf(loop), input: loop.park.input });
  goRound(loop, true);
}

export function beginIteration(run: LoadedRun, branch: Branch & { at: "loop" }): void {
  const [outer] = run.framesAround(branch.frame);
  const loop = loopAt(run, branch.frame, branch.park);
  const { park, number } = loop;
  const node = run.version.node(park.node);
  const items = run.values.unpack(park.input).items as Json[];
  run.dequeue();
  park.due = false;
  const index = park.begun++;
  const path = [...(outer?.loop?.path ?? []), index];
  const frame: Frame = {
    outputs: {},
    parks: {},
    busy: 0,
    loop: { frame: branch.frame, park: number, node: node.id, path },
  };
  if (node.read) setField(frame.outputs, node.id, run.values.pack({ item: items[index] ?? null, index }));
  const id = partId(run, number, index);
  run.setFrame(id, frame);
  restIfStill(run, branch.frame);
  branchOut(run, { frame: id, under: park.under }, node.targets.get("each"));
  goRound(loop, false);
}

/** Ends an iteration, if its last branch has. */
export function endIteration(run: LoadedRun, { frame: id }: Branch): void {
  const frames = run.framesAround(id);
  const [frame, outer] = frames as [Frame, Frame];
  if (id === undefined || !frame.loop || frame.busy > 1 || hasParks(frame)) {
    run.dequeue();
    return;
  }
  const loop = loopAt(run, frame.loop.frame, frame.loop.park);
  const { park } = loop;
  const expression = run.version.node(park.node).config.deferred.result;
  let result: Json;
  try {
    result = expression?.evaluate(scopeOf(run, frames, expression.roots)) ?? null;
    checkLimits({ result });
  } catch (thrown) {
    if (!(thrown instanceof Fault)) throw thrown;
    failLoop(loop, thrown);
    return;
  }
  run.dequeue();
  addToTray(run, loop.number, park.results, frame.loop.path.at(-1) as number, { result });
  for (const [node, outputs] of Object.entries(frame.outputs)) {
    if (node !== park.node) setField(outer.outputs, node, outputs);
  }
  run.setFrame(id, undefined);
  park.ended++;
  goRound(loop, true);
}

function failLoop(loop: Parked<LoopPark>, { code, message }: Fault): void {
  const { run, park, number } = loop;
  const { parks, frames } = planClosing([loop]);
  close(run, { parks: parks.slice(0, -1), frames });
  dropBranches(run, (branch) => branch.at === "loop" && branch.park === number);
  Object.assign(park, { error: { code, message }, ended: park.size, begun: park.size });
  goRound(loop, true);
}
