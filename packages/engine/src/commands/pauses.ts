/*
 * A pause is a length of time, but is stored as the time at which its row is due again. A clock that is then set back
 * would draw it out. So each pause has a row in `work`, where `resetTimes` finds it.
 */
import { salvage } from "../state/damage.ts";
import type { SavedBody } from "../state/formats.ts";
import type { Change, Reading, Writing } from "../state/run.ts";
import type { Command } from "../state/run-batch.ts";
import { type Pause, workIn, workRow } from "../state/work.ts";
import { ownerOf, shortHash } from "../storage/keys.ts";
import type { DueQuery } from "../storage/store.ts";
import { belongsToRun } from "../storage/tables.ts";

/** With the query that found it. */
export interface DueRow extends Pick<DueQuery, "table" | "lane" | "onlyTimers"> {
  id: string;
}

const PAUSES = "pause ";

const readRow = (read: Reading, { table, id }: DueRow) =>
  read.table(table).get(id, belongsToRun(table) ? ownerOf(id) : id);

const pauseIdOf = ({ table, id }: DueRow) => PAUSES + shortHash([table, id]);

export function wantPause(read: Reading, due: DueRow): void {
  const id = pauseIdOf(due);
  read.table("work").want(id, id);
}

/** Notes that a row which has been due since `dueAt` is being made due only `lasts` from now. */
export function notePause(read: Reading, { table, id }: DueRow, dueAt: number, lasts: number) {
  const pauseId = pauseIdOf({ table, id });
  const row = read.table("work").get(pauseId, pauseId);
  const before = row && (workIn(row) as Pause);
  const until = read.now + lasts;
  const pause: Pause = {
    kind: "pause",
    table,
    id,
    dueAt: before?.until === dueAt ? before.dueAt : dueAt,
    until,
    lasts,
  };
  return (write: Writing) => write.table("work").insert(workRow(pauseId, until, pause));
}

/** Puts off a row that keeps failing, so that the others get their turn. */
export const putOff =
  (due: DueRow, milliseconds: number): Command<void> =>
  (read) => {
    const row = readRow(read, due);
    if (!row || row.dueAt === null || row.dueAt > read.now) return () => {};
    const note = due.id.startsWith(PAUSES) ? undefined : notePause(read, due, row.dueAt, milliseconds);
    // A saved signal's time is also its expiry, which must not be put off with its removal.
    const body = due.table === "saved" ? JSON.stringify({ ...salvage<SavedBody>(row.body), expired: true }) : row.body;
    return (write) => {
      write.table(due.table).update({ ...row, body, dueAt: write.now + milliseconds });
      note?.(write);
    };
  };

/** Gives a row its own time back, unless it has been given another since. */
export function endPause(read: Reading, pause: Pause): Change | undefined {
  const row = readRow(read, pause);
  if (row?.dueAt !== pause.until) return undefined;
  return (write) => write.table(pause.table).update({ ...row, dueAt: pause.dueAt });
}
