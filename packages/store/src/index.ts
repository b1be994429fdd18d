export { openPostgresStore } from "./postgres/open.ts";
export { type SqlStore, StoreRefused } from "./sql-store.ts";
export { DATABASE_FILE, FolderInUse } from "./sqlite/database.ts";
export { openSqliteStore } from "./sqlite/store.ts";
export { rowColumns } from "./statements.ts";
