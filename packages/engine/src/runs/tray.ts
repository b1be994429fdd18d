import { Fault, type JsonObject, LIMITS, measureJson } from "@signalbox/model";
import { LARGEST_INLINE } from "../batch/values.ts";
import { sortable } from "../storage/keys.ts";
import type { LoadedRun } from "./loaded-run.ts";
import type { Tray } from "./state.ts";

const sealedPrefix = (run: LoadedRun, park: number) => `${run.id}-${sortable(park)}-`;

export const emptyTray = (): Tray => ({ items: [], sealed: 0, size: 0 });

export function addToTray(run: LoadedRun, park: number, tray: Tray, index: number, value: JsonObject): void {
  tray.size += measureJson(value).size;
  if (tray.items.length > 0 && measureJson(tray.items as never).size > 2 * LARGEST_INLINE) {
    run.batch.blobs.put({ id: sealedPrefix(run, park) + sortable(tray.sealed++), body: JSON.stringify(tray.items) });
    tray.items = [];
  }
  // A new list each time: measured lists are remembered, and so must not change.
  tray.items = [...tray.items, [index, run.values.pack(value)]];
}

/** All of a larger one might not fit in memory. The margin is for the fields around each value. */
export const isReadable = ({ size }: Tray): boolean => size <= 4 * LIMITS.valueBytes;

/** The tray's values by index, with gaps where none was added. */
export function readTray(run: LoadedRun, park: number, tray: Tray): (JsonObject | undefined)[] {
  if (!isReadable(tray)) throw new Fault("value-too-large", "What it gathered is larger than 16 MiB.");
  let { items } = tray;
  if (tray.sealed > 0) {
    const rows = run.batch.blobs.list({ prefix: sealedPrefix(run, park), lock: run.id }, tray.sealed);
    items = [...rows.flatMap((row): Tray["items"] => JSON.parse(row.body)), ...items];
    for (const [, value] of items) run.values.want(value);
  }
  const values: (JsonObject | undefined)[] = [];
  for (const [index, value] of items.toSorted(([a], [b]) => a - b)) values[index] = run.values.unpack(value);
  return values;
}

export function discardTray(run: LoadedRun, park: number, tray: Tray): void {
  for (let index = 0; index < tray.sealed; index++) run.batch.blobs.remove(sealedPrefix(run, park) + sortable(index));
}
