import type { TableChanges } from "@signalbox/engine";
import type { StoredTable } from "../schema/columns.ts";
import type { Reader } from "../select.ts";

/** Either database, inside the one transaction that migrates it. */
export interface Migrating extends Reader {
  /** The table need only name its id and the columns that are written. */
  write<Table extends StoredTable>(table: Table, changes: Partial<TableChanges<Table["$inferSelect"]>>): Promise<void>;
}
