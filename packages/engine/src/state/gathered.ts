import { Fault, type JsonObject, LIMITS, measureJson } from "@signalbox/model";
import { sortable } from "../storage/keys.ts";
import { Damage, parsed } from "./damage.ts";
import type { Gathered } from "./formats.ts";
import type { EditedRun, Frozen, Reading, Run } from "./run.ts";
import { LARGEST_INLINE } from "./values.ts";

export const gatheredPrefix = (run: Run, park: number) => `${run.id}-${sortable(park)}-`;

export const nothingGathered = (): Gathered => ({ items: [], sealed: 0, size: 0 });

export function gather(run: EditedRun, park: number, gathered: Gathered, index: number, value: JsonObject): void {
  gathered.size += measureJson(value).size;
  if (gathered.items.length > 0 && measureJson(gathered.items as never).size > 2 * LARGEST_INLINE) {
    const id = gatheredPrefix(run, park) + sortable(gathered.sealed++);
    run.write.table("pages").insert({ id, body: JSON.stringify(gathered.items) });
    gathered.items = [];
  }
  // A new list each time: measured lists are remembered, and so must not change.
  gathered.items = [...gathered.items, [index, run.pack(value)]];
}

/** All of a larger one might not fit in memory. The margin is for the fields around each value. */
export const isReadable = ({ size }: Frozen<Gathered>): boolean => size <= 4 * LIMITS.valueBytes;

/** The values by index, with gaps where none was added. */
export function readGathered(read: Reading, run: Run, park: number, gathered: Frozen<Gathered>) {
  if (!isReadable(gathered)) throw new Fault("value-too-large", "What it gathered is larger than 16 MiB.");
  const { sealed } = gathered;
  const rows = sealed > 0 ? read.table("pages").list({ prefix: gatheredPrefix(run, park), lock: run.id }, sealed) : [];
  if (rows.length < sealed) throw new Damage("Some of what it gathered is missing.");
  const values: (JsonObject | undefined)[] = [];
  const large: Frozen<Gathered["items"]>[number][] = [];
  // Page by page, so that little of a long list lives long enough to cost the garbage collector.
  for (const row of [...rows, undefined]) {
    for (const item of row ? parsed<Gathered["items"]>(row) : gathered.items) {
      if (item[1][1]) large.push(item);
      else values[item[0]] = item[1][0];
    }
  }
  read.loader.map(large, ([index, value]) => {
    values[index] = read.values.unpack(value);
  });
  return values;
}
