import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Store } from "@signalbox/engine";
import { sql } from "drizzle-orm";
import { expect, onTestFinished } from "vitest";
import { select } from "../select.ts";
import type { SqlStore } from "../sql-store.ts";

export function folderForTest(): string {
  const folder = mkdtempSync(join(tmpdir(), "signalbox-store-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The store, which is closed when the test ends. */
export async function forTest<Opened extends Store>(opening: Promise<Opened>): Promise<Opened> {
  const store = await opening;
  onTestFinished(() => store.close());
  return store;
}

/** Resolves once some transaction in the store's PostgreSQL is waiting for a lock. */
export async function untilWaitingForLock(store: SqlStore): Promise<void> {
  const waiting = () => store.select(select({ pid: sql`pid` }).from(sql`pg_locks`).where(sql`not granted`));
  await expect.poll(waiting, { timeout: 10_000, interval: 5 }).not.toEqual([]);
}
