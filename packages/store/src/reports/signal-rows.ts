import { indexKey, type Tables } from "@signalbox/engine";
import { sql } from "drizzle-orm";
import type { SqlStore } from "../sql-store.ts";
import { selectRows } from "../statements.ts";
import { equals, newestFirst, type Page, type PageRequest, toPage } from "./page.ts";

export interface SignalFilter {
  signal?: string;
  key?: string;
}

/** Firings or saved signals, newest first. */
export async function listSignalRows<Table extends "firings" | "saved">(
  store: SqlStore,
  table: Table,
  { signal, key }: SignalFilter,
  page: PageRequest,
): Promise<Page<Tables[Table]>> {
  const conditions = [equals("signal", signal && indexKey(signal)), equals("key", key && indexKey(key))];
  return toPage(await store.select<Tables[Table]>(sql`${selectRows(table)} ${newestFirst(conditions, page)}`), page);
}
