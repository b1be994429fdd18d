/*
 * A wait must look for saved signals as it opens, and iterations move one after the other. So that a store across a
 * network is asked once for many of them, the waits of the iterations to come are worked out ahead. Nothing follows
 * from a wrong guess but a row that is read in vain.
 */
import { Fault, type Json } from "@signalbox/model";
import { checkedConfig } from "@signalbox/nodes";
import type { CompiledNode } from "../catalog/compiled-version.ts";
import { wantEarlier } from "../signals/earlier.ts";
import type { LoopPark } from "../state/formats.ts";
import type { Frame, Reading, Run } from "../state/run.ts";
import type { Parked } from "../waits/parks.ts";
import { subscriptionsOf } from "../waits/rows.ts";
import { evaluateIn } from "./scope.ts";

/** The batches that have looked ahead. Once is enough: several loops in one batch share their round trips anyway. */
const lookedAhead = new WeakMap<Reading, { park: object; upTo: number }>();

function wantWait(read: Reading, run: Run, frame: Frame, { id, definition, config, paths }: CompiledNode): void {
  const input = checkedConfig(definition, evaluateIn(read, { run, frame }, config, paths));
  const decision = definition.run?.(input, { now: read.now, calendars: read.catalog.calendars });
  if (decision?.do !== "park" || !decision.catching) return;
  const subscriptions = subscriptionsOf(run, decision).slice(0, read.slice.rows);
  wantEarlier(read, { run, node: id, within: undefined, catching: true, first: false }, [...subscriptions.entries()]);
}

/** `items` are those that the loop has at hand, and `next` is the place among them of the one that is about to begin. */
export function wantWaitsAhead(
  read: Reading,
  { run, frame, number, park }: Parked<LoopPark>,
  items: Json[],
  next: number,
): void {
  const last = lookedAhead.get(read);
  if (read.loader.immediate || (last && (last.park !== park || last.upTo > park.begun))) return;
  const waits = run.version.graph.foreseeableWaitsIn(park.node);
  if (waits.length === 0) return;
  const room = Math.min(park.concurrency - (park.begun - park.ended), Math.ceil(read.slice.rows / waits.length));
  const coming = room > 1 ? items.slice(next, next + room) : [];
  const loop = { frame: frame.id, park: number, node: park.node, path: [] };
  for (const [offset, item] of coming.entries()) {
    if (read.isPast(1)) break;
    const outputs: Frame["outputs"] = { [park.node]: [{ item, index: park.begun + offset }] };
    try {
      for (const wait of waits)
        wantWait(read, run, { outer: frame, outputs, parks: {}, busy: 0, loop }, run.version.node(wait));
    } catch (thrown) {
      // The wait itself will fail so, if that iteration comes to it.
      if (!(thrown instanceof Fault)) throw thrown;
    }
  }
  lookedAhead.set(read, { park, upTo: park.begun + coming.length });
}
