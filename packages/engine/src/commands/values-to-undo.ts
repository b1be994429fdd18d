/*
 * An effect keeps only what its Undo branch read when it began. For a run that moves to a version in which that branch
 * reads more, the rest is read back from the journal, as it was then.
 */
import { type JsonObject, nameAfter } from "@signalbox/model";
import type { Crossing, NewRead } from "../catalog/crossing.ts";
import type { DatedValues, Effect } from "../state/formats.ts";
import type { Reading, Run } from "../state/run.ts";
import { effectNow } from "../steps/undo.ts";
import { nodesOfFailed } from "../steps/undo-failures.ts";
import type { Recollection } from "./recollection.ts";

interface Sources {
  /** The run as it would be in the new version. */
  moved: Run;
  crossing: Crossing;
  recollection: Recollection;
  /** These two take what was supplied for the move, and refuse the run if nothing was. */
  supply(newRead: NewRead): JsonObject;
  requireVariable(newRead: NewRead): void;
}

export function valuesToAdd(read: Reading, sources: Sources, stored: Effect): DatedValues[] {
  const { moved, crossing, recollection } = sources;
  const { version, body } = moved;
  const effect = effectNow(moved, stored);
  const { node, seq = 0, iteration = [], loops = [], key, child, moves } = effect;
  const kept = new Set(
    Object.keys(stored.values).map((name) => nameAfter(body.moves?.slice(stored.moves) ?? [], name)),
  );
  // Outermost first, as in `iteration`.
  const around = loops.toReversed();
  const failedAt = nodesOfFailed(effect);

  function recalled(name: string): DatedValues | undefined {
    if (around.includes(name))
      return recollection.itemSeenAt(read, seq, name, iteration.slice(0, around.indexOf(name) + 1));
    const depth = around.findLastIndex((loop) => version.nodes.has(loop) && version.graph.bodyOf(loop).nodes.has(name));
    const inUndo = failedAt.length > 0 ? recollection.givenInUndo(key ?? child, name) : undefined;
    return inUndo ?? recollection.seenAt(seq, name, iteration.slice(0, depth + 1));
  }

  // The iterations of a failed Undo branch have kept all their outputs.
  const ownLoops = Object.values(effect.parks ?? {}).filter(
    ({ kind, node }) => kind === "loop" && version.nodes.has(node),
  );
  const isInOwnLoop = (name: string) => ownLoops.some((loop) => version.graph.bodyOf(loop.node).nodes.has(name));

  const isPast = (name: string) =>
    !failedAt.includes(name) &&
    !isInOwnLoop(name) &&
    [node, ...failedAt].some((later) => version.followsOneOf([name], later));

  return (crossing.newReadsToUndo.get(node) ?? []).flatMap((newRead) => {
    const name = newRead.node;
    if (newRead.variable !== undefined) sources.requireVariable(newRead);
    if (newRead.variable !== undefined || kept.has(name)) return [];
    kept.add(name);
    return recalled(name) ?? (isPast(name) ? { moves, values: { [name]: [sources.supply(newRead)] } } : []);
  });
}
