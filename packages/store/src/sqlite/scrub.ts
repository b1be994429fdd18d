/*
 * Removing from the data folder the bytes of rows that are deleted. SQLite overwrites a row as it goes (`secure_delete`),
 * which leaves its earlier images in the log and, now and then, a stray copy where a page was rearranged.
 */
import { readdir, rm, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { Database } from "better-sqlite3";
import type { Scrubbing } from "../sql-store.ts";
import { COPY_SUFFIX } from "./migrate.ts";

export async function scrub(database: Database, { rewriteUpTo, dropsCopy }: Scrubbing): Promise<void> {
  const [folder, name] = [dirname(database.name), basename(database.name)];
  for (const file of await readdir(folder)) {
    const path = join(folder, file);
    if (file.startsWith(name + COPY_SUFFIX) && dropsCopy((await stat(path)).mtimeMs)) await rm(path, { force: true });
  }
  const setting = (pragma: string) => database.pragma(pragma, { simple: true }) as number;
  if (setting("page_count") * setting("page_size") <= rewriteUpTo) database.exec("vacuum");
  database.exec("pragma wal_checkpoint(truncate)");
}
