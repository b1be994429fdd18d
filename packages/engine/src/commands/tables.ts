import { Fault, type KeyedValue, LIMITS, notFound, type TableRow } from "@signalbox/model";
import { OVERTIME } from "../batch/batch.ts";
import type { Command } from "../state/run-batch.ts";
import { loadRow, openRow, removeRow, rowId, rowView, tablePrefix } from "../state/shared.ts";

export interface RowWrite extends KeyedValue {
  /** In milliseconds, or null for ever. Left out, the expiry stays as it is. */
  keepFor?: number | null;
  /** 0 is for a row that is not there. */
  ifRevision?: number;
}

export const setRows =
  (table: string, rows: RowWrite[]): Command<TableRow[]> =>
  (read) => {
    read.loader.map(rows, ({ key }) => loadRow(read, rowId(table, key)));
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
    // A row's size is known only once it is loaded, so no more are asked for at once than would fit at their largest.
    const mostBytes = read.slice.bytes / OVERTIME;
    const ids: string[] = [];
    let [bytes, isMore] = [0, true];
    while (isMore && ids.length < read.slice.rows && bytes < mostBytes / 2) {
      const limit = Math.min(Math.ceil((mostBytes - bytes) / LIMITS.rowBytes), read.slice.rows - ids.length);
      const page = rows.list({ prefix: tablePrefix(table), after: ids.at(-1) ?? after, lock: null }, limit);
      ids.push(...page.map(({ id }) => id));
      bytes += page.reduce((sum, { body }) => sum + body.length, 0);
      isMore = page.length === limit;
    }
    for (const id of ids) rows.wantConfirmed(id, id);
    for (const id of ids) rows.confirm(id, id);
    return (write) => {
      for (const id of ids) removeRow(write, id, table);
      write.spend(0, bytes);
      return isMore ? ids.at(-1) : undefined;
    };
  };
