import { indexKey, isOwnId, type Tables } from "@signalbox/engine";
import type { EmitOutcome } from "@signalbox/model";
import { firings, TABLES } from "../schema/tables.ts";
import type { SqlStore } from "../sql-store.ts";
import { everyRow, rowsWith } from "./id-sets.ts";
import { fillPage, type Page, type PageRequest } from "./page.ts";
import { readRows, searchIds } from "./search.ts";

/** A firing names up to 2,000 runs. */
const READ_AT_ONCE = 100;

export interface SignalFilter {
  signal?: string;
  key?: string;
  /** Only firings have these two. */
  outcome?: EmitOutcome;
  sender?: string;
}

/** Firings or saved signals, newest first. */
export async function listSignalRows<Table extends "firings" | "saved">(
  store: SqlStore,
  table: Table,
  { signal, key, outcome, sender }: SignalFilter,
  page: PageRequest,
): Promise<Page<Tables[Table]>> {
  if (sender !== undefined && !isOwnId(sender)) return { rows: [], next: null };
  const rows: (typeof TABLES)["firings" | "saved"] = TABLES[table];
  const filters = [
    [rows.key, key && indexKey(key)],
    [firings.sender, sender],
    [firings.outcome, outcome],
    [rows.signal, signal && indexKey(signal)],
  ] as const;
  const sets = filters.flatMap(([column, value]) => (value === undefined ? [] : [rowsWith(rows, column, value)]));
  const found = await searchIds(store, sets.length > 0 ? sets : [everyRow(rows)], page);
  return fillPage(found, READ_AT_ONCE, (ids) => readRows(store, table, ids));
}
