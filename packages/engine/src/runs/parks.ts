import { fromSortable, sortable } from "../storage/keys.ts";
import { tallyIds } from "../storage/tallies.ts";
import type { LoadedRun } from "./loaded-run.ts";
import type { Frame, Park, WaitPark } from "./state.ts";
import { discardTray } from "./tray.ts";

/** A park, and where it is. */
export interface Parked<Kind extends Park = Park> {
  run: LoadedRun;
  frame: string | undefined;
  number: number;
  park: Kind;
}

/** The id of a park's outside call. The ids of its waits and iterations begin with it. */
export const parkId = (run: LoadedRun, number: number): string => `${run.id}-${sortable(number)}`;
export const partId = (run: LoadedRun, number: number, index: number): string =>
  `${parkId(run, number)}-${sortable(index)}`;

export function readPartId(id: string): { runId: string; number: number; index: number } {
  const [runId = "", number = "", index = ""] = id.split("-");
  return { runId, number: fromSortable(number), index: fromSortable(index) };
}

export function parksIn(run: LoadedRun, frame: string | undefined): Parked[] {
  return Object.entries(run.frame(frame).parks).map(([number, park]) => ({ run, frame, number: Number(number), park }));
}

export function hasParks(frame: Frame): boolean {
  for (const _ in frame.parks) return true;
  return false;
}

export function addPark<Kind extends Park>(run: LoadedRun, frame: string | undefined, park: Kind): Parked<Kind> {
  const number = ++run.state.lastPark;
  run.frame(frame).parks[number] = park;
  run.touch();
  return { run, frame, number, park };
}

export function removePark({ run, frame, number, park }: Parked): void {
  delete run.frame(frame).parks[number];
  if (park.kind === "wait") discardTray(run, number, park.arrivals);
  if (park.kind === "loop") discardTray(run, number, park.results);
  run.touch();
}

/** Puts a park that has what it waited for in line. */
export function readyPark({ run, frame, number, park }: Parked, first = false): void {
  run.enqueue({ at: "park", park: number, frame, under: park.under }, first);
}

export const isOpenWait = (park: Park): park is WaitPark => park.kind === "wait" && !!park.opened && !park.settled;

export function countParked({ run, park }: Parked, amount: number): void {
  // A retried run's waits count again only once it has left the queue.
  if (!run.state.suspended) run.count(tallyIds.parked(run.row.pipeline, park.node), amount);
}

export function removeWaitRows(parked: Parked<WaitPark>): void {
  const { run, number, park } = parked;
  for (let index = 0; index < Math.max(park.size, 1); index++) run.batch.waits.remove(partId(run, number, index));
  countParked(parked, -1);
}

/** The fields that place a journal entry. */
export function placeOf({ run, frame, number, park }: Parked) {
  return { node: park.node, park: number, iteration: run.frame(frame).loop?.path };
}

/** Once nothing in a frame can move, a Join in it may be due, or the iteration over. */
export function restIfStill(run: LoadedRun, id: string | undefined): void {
  const frame = run.frame(id);
  if (frame.busy > 0) return;
  const joining = run.version.hasJoins && Object.values(frame.parks).some(({ kind }) => kind === "join");
  if (joining || (frame.loop && !hasParks(frame))) run.enqueue({ at: "rest", frame: id }, true);
}
