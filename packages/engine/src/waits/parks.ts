/*
 * The waits floor: how a branch parks, and the one way in which each wait opens, gets what it waits for, times out or
 * is closed. It does not know who sends a signal, nor what a node does next: a wait that ends only wakes its run.
 */
import type { CallPark, Park, WaitPark, Within } from "../state/formats.ts";
import { gatheredPrefix } from "../state/gathered.ts";
import { type EditedRun, edit, type Frame, type Frozen, framesAround, type Run, type Writing } from "../state/run.ts";
import { fromSortable, sortable } from "../storage/keys.ts";

/** A park, and where it is. */
export interface Parked<Kind extends Park = Park> {
  readonly run: Run;
  readonly frame: Frame;
  readonly number: number;
  readonly park: Readonly<Kind>;
}

export function editPark<Kind extends Park>(write: Writing, parked: Pick<Parked, "run"> & { park: Readonly<Kind> }) {
  return { run: edit(write, parked.run), park: parked.park as Kind };
}

/** The id of a park's outside call. The ids of its waits and iterations begin with it. */
export const parkId = ({ id }: Pick<Run, "id">, number: number): string => `${id}-${sortable(number)}`;
export const partsPrefix = (run: Pick<Run, "id">, number: number): string => `${parkId(run, number)}-`;
/** Sorts right after the ids of a park's waits, as "." does after "-". */
export const pastWaitsOf = (run: Pick<Run, "id">, number: number): string => `${parkId(run, number)}.`;
export const partId = (run: Pick<Run, "id">, number: number, index: number): string =>
  partsPrefix(run, number) + sortable(index);
/** Of the pages in which a For Each keeps the items that are still to begin. */
export const itemsPrefix = (run: Run, number: number): string => `${parkId(run, number)}:`;

export function readPartId(id: string): { runId: string; number: number; index: number } {
  const [runId = "", number = "", index = ""] = id.split("-");
  return { runId, number: fromSortable(number), index: fromSortable(index) };
}

export function parkAt<Kind extends Park["kind"]>(run: Run, frame: Frame | undefined, number: number, kind: Kind) {
  const park = frame?.parks[number];
  return park?.kind === kind ? ({ run, frame, number, park } as Parked<Extract<Park, { kind: Kind }>>) : undefined;
}

export function parksIn(run: Run, frame: Frame): Parked[] {
  return Object.entries(frame.parks).map(([number, park]) => ({ run, frame, number: Number(number), park }));
}

export function hasParks(frame: Frame): boolean {
  for (const _ in frame.parks) return true;
  return false;
}

export const isOpenWait = (park: Frozen<Park>): park is Frozen<WaitPark> =>
  park.kind === "wait" && !!park.opened && !park.settled;

/** Whether a branch is to get no further than its next wait: the wait whose side branch it is has ended, or its run is dismissed. */
export function isOrphaned(run: Run, frame: Frame, within: Within | undefined): boolean {
  const isOpen = (number: number) => framesAround(frame).some(({ parks }) => parks[number] && !parks[number].settled);
  return !!run.state.dismissed || !!within?.some((owner) => typeof owner === "number" && !isOpen(owner));
}

/** The fields that place a journal entry. */
export const placeOf = ({ frame, number, park }: Parked) => ({
  node: park.node,
  park: number,
  iteration: frame.loop?.path,
});

export function addPark<Kind extends Park>(run: EditedRun, frame: Frame, park: Kind): Parked<Kind> {
  const number = ++run.state.lastPark;
  run.own(frame).parks[number] = park;
  return { run, frame, number, park };
}

export function removePark(run: EditedRun, { frame, number, park }: Parked): void {
  delete run.own(frame).parks[number];
  const gathered = park.kind === "wait" ? park.arrivals : park.kind === "loop" ? park.results : undefined;
  if (gathered?.sealed) run.addChore({ do: "remove", table: "pages", prefix: gatheredPrefix(run, number) });
  if (park.kind === "loop" && park.paged)
    run.addChore({ do: "remove", table: "pages", prefix: itemsPrefix(run, number) });
}

/** For an execution that makes no further call. What it gathered passes from call to call, and so outlives each park. */
export function dropGathered(run: EditedRun, call: Frozen<CallPark> | undefined): void {
  if (!call?.gathered?.sealed) return;
  run.addChore({ do: "remove", table: "pages", prefix: gatheredPrefix(run, call.gathered.park) });
}

/** Puts a park that has what it waited for in line. */
export function readyPark(run: EditedRun, { frame, number, park }: Parked, first = false): void {
  run.enqueue(frame, { at: "park", park: number, within: park.within }, first);
  run.wake();
}

/** Once nothing in a frame can move, a Join in it may be due, or the iteration over. */
export function restIfStill(run: EditedRun, frame: Frame): void {
  if (frame.busy > 0) return;
  const joining = run.version.hasJoins && Object.values(frame.parks).some(({ kind }) => kind === "join");
  if (joining || (frame.loop && !hasParks(frame))) run.enqueue(frame, { at: "rest" }, true);
}
