import { indexKey, isOwnId, type Tables } from "@signalbox/engine";
import type { EmitOutcome } from "@signalbox/model";
import type { SqlStore } from "../sql-store.ts";
import { everyRow, rowsWith } from "./id-sets.ts";
import type { Page, PageRequest } from "./page.ts";
import { readRows, searchIds } from "./search.ts";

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
  const columns = { key: key && indexKey(key), sender, outcome, signal: signal && indexKey(signal) };
  const sets = Object.entries(columns).flatMap(([field, value]) =>
    value === undefined ? [] : [rowsWith<"firings" | "saved">(table, { [field]: value })],
  );
  const { rows: ids, next } = await searchIds(store, sets.length > 0 ? sets : [everyRow(table)], page);
  return { rows: await readRows(store, table, ids), next };
}
