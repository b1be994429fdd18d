import type { Changes } from "@signalbox/engine";
import { count } from "drizzle-orm";
import { TABLES } from "../schema/tables.ts";
import { type Reader, select } from "../select.ts";
import { slicesOf } from "../slices.ts";
import { type Page, StoreRefused } from "../sql-store.ts";

/** All the rows of a database, in pages of bounded size. */
export async function* readPages(reader: Reader): AsyncGenerator<Page> {
  let [done, total] = [0, 0];
  for (const table of Object.values(TABLES)) {
    for (const { rows } of await reader.select(select({ rows: count() }).from(table))) total += rows;
  }
  for (const [name, table] of Object.entries(TABLES)) {
    for await (const insert of slicesOf(reader, table)) {
      done += insert.length;
      yield { changes: { [name]: { insert, update: [], remove: [] } } as Changes, done, total };
    }
  }
}

export async function refuseUnlessEmpty(reader: Reader): Promise<void> {
  for (const table of Object.values(TABLES)) {
    if ((await reader.select(select({ id: table.id }).from(table).limit(1))).length === 0) continue;
    throw new StoreRefused(
      "The target database already holds Signalbox data, and has not been changed. Name an empty one, on which no server has been started.",
    );
  }
}
