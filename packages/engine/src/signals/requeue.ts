/*
 * What a newly published concurrency setting does to the runs that are there. With a new key, each run that queues or
 * holds a place is first counted under that. Then every queue is given its free places.
 */
import { OVERTIME } from "../batch/batch.ts";
import type { PipelineEntry } from "../catalog/catalog.ts";
import { edit, findRun, type Reading, type Transition, type Writing, wantRun } from "../state/run.ts";
import { type RequeueWork, workRow } from "../state/work.ts";
import { atOnce, queuePrefixes } from "../storage/keys.ts";
import { changeKey, rekeyId } from "./admission.ts";
import { keyOfRun, wantKeyOfRun } from "./concurrency-key.ts";

/** For a publish. The new setting holds from the next batch on. */
export function planRequeue(read: Reading, before: PipelineEntry, after: PipelineEntry): (write: Writing) => void {
  const { id: pipeline } = after;
  const [old, fresh] = [before.settings.concurrency, after.settings.concurrency];
  const isRekeyed = old?.key !== fresh?.key;
  const isChanged = isRekeyed || old?.limit !== fresh?.limit;
  if (!isChanged || nextPlaces(read, queuePrefixes.all(pipeline)).places.length === 0) return () => {};
  // One that is under way is written over, and so begins again.
  read.table("work").get(rekeyId(pipeline), null);
  return (write) => {
    const dueAt = atOnce(write.now);
    if (isRekeyed) write.table("work").insert(workRow(rekeyId(pipeline), dueAt, { kind: "rekey", pipeline }));
    else write.table("work").insert(workRow(write.newId(), dueAt, { kind: "admit-all", pipeline }));
  };
}

/** The next rows in `queue` with one of these prefixes, which are in their order. */
function nextPlaces(read: Reading, prefixes: string[], after = "") {
  const { rows } = read.slice;
  const left = prefixes.filter((prefix) => prefix > after || after.startsWith(prefix));
  const ranges = left.map((prefix) => ({ prefix, after: after.startsWith(prefix) ? after : undefined, lock: null }));
  for (const range of ranges) read.table("queue").wantRange(range, rows);
  const places = ranges.flatMap((range) => read.table("queue").list(range, rows)).slice(0, rows);
  return { places, last: places.length === rows ? places.at(-1)?.id : undefined };
}

export const rekey =
  ({ pipeline, after }: RequeueWork): Transition =>
  (read) => {
    const entry = read.catalog.pipelines.get(pipeline) as PipelineEntry;
    const { places, last } = nextPlaces(read, queuePrefixes.all(pipeline), after);
    for (const { owner } of places) {
      wantRun(read, owner);
      wantKeyOfRun(read, owner);
    }
    // One at a time, since a key may read a large value.
    const rekeyFrom =
      (index: number): Transition =>
      (read) => {
        const place = places[index];
        if (!place || (index > 0 && read.isPast(OVERTIME))) {
          const rest = place ? places[index - 1]?.id : last;
          const work: RequeueWork = { kind: rest ? "rekey" : "admit-all", pipeline, after: rest };
          return (write) =>
            write.table("work").insert(workRow(rest ? rekeyId(pipeline) : write.newId(), atOnce(write.now), work));
        }
        const run = findRun(read, place.owner);
        const key = run?.live ? keyOfRun(read, entry, run) : undefined;
        return (write) => {
          if (run?.live && key?.hash !== run.body.queueKey?.hash) changeKey(edit(write, run), key);
          return rekeyFrom(index + 1);
        };
      };
    return () => rekeyFrom(0);
  };

export const admitAll =
  (work: RequeueWork): Transition =>
  (read) => {
    const { pipeline, after } = work;
    const prefix = queuePrefixes.ofKeys(pipeline);
    const { places, last } = nextPlaces(read, [prefix], after);
    const hashes = new Set(places.map(({ id }) => id.slice(prefix.length, id.lastIndexOf(" "))));
    return (write) => {
      for (const hash of after ? hashes : [undefined, ...hashes]) write.later({ kind: "admit", pipeline, hash });
      if (last) write.table("work").insert(workRow(write.newId(), atOnce(write.now), { ...work, after: last }));
    };
  };
