import { Fault, type KeyedValue, notFound, type TableRow } from "@signalbox/model";
import type { Command } from "../state/run-batch.ts";
import { openRow, removeRow, rowId, rowView, tablePrefix } from "../state/shared.ts";

export interface RowWrite extends KeyedValue {
  /** In milliseconds, or null for ever. Left out, the expiry stays as it is. */
  keepFor?: number | null;
  /** 0 is for a row that is not there. */
  ifRevision?: number;
}

export const setRows =
  (table: string, rows: RowWrite[]): Command<TableRow[]> =>
  (read) => {
    for (const id of rows.map(({ key }) => rowId(table, key))) read.table("shared").want(id, id);
    const changes = rows.map(({ key, value, keepFor, ifRevision }) => {
      const { current, set } = openRow(read, table, key);
      if (ifRevision === undefined || ifRevision === (current?.revision ?? 0)) return set(value, keepFor);
      const what = ifRevision === 0 ? "exists already" : "has been changed or deleted since it was read";
      throw new Fault("stale-row", `The row "${key}" ${what}.`, 412);
    });
    return (write) => {
      for (const { change } of changes) change(write);
      return changes.map(({ row }) => rowView(row));
    };
  };

export const deleteRow =
  (table: string, key: string): Command<void> =>
  (read) => {
    const { current, remove } = openRow(read, table, key);
    if (!current) throw notFound("row", key);
    return remove();
  };

/** Deletes a slice of a table's rows, and gives the id to go on from if there may be more. */
export const deleteRows =
  (table: string, after: string | undefined): Command<string | undefined> =>
  (read) => {
    const rows = read.table("shared");
    const ids = rows.list({ prefix: tablePrefix(table), after, lock: null }, read.slice.rows).map(({ id }) => id);
    for (const id of ids) rows.wantConfirmed(id, id);
    for (const id of ids) rows.confirm(id, id);
    return (write) => {
      for (const id of ids) removeRow(write, id, table);
      return ids.length < write.slice.rows ? undefined : ids.at(-1);
    };
  };
