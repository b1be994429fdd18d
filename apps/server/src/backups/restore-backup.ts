import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import {
  type BackupFiles,
  DATABASE_FILE,
  moveWhole,
  openSqliteStore,
  unpackBackup,
  writeWhole,
} from "@signalbox/store";
import { print } from "../cli/terminal.ts";
import { DATA_FILES, prepareDataFolder, readDataFile } from "../startup/data-folder.ts";
import { CREDENTIALS } from "./back-up.ts";
import type { Installation } from "./installation.ts";
import { copyToPostgres } from "./move-to-postgres.ts";

function refuseOtherKey(data: string, files: BackupFiles): void {
  const [present, restored] = [readDataFile(data, "secretKey"), files[DATA_FILES.secretKey]];
  if (present && restored && present !== restored) {
    throw new Error(`${data} holds another secret key than the backup does. Name a new folder with --data.`);
  }
}

async function restoreCredentials(data: string, files: BackupFiles): Promise<void> {
  for (const name of CREDENTIALS) {
    const value = files[DATA_FILES[name]];
    if (!value || readDataFile(data, name)) continue;
    await writeWhole(join(data, DATA_FILES[name]), (partial) => writeFile(partial, `${value}\n`));
  }
}

/** Never replaces anything: the database must be new, and the folder may hold no other secret key. */
export async function restoreBackup(file: string, { data, databaseUrl }: Installation): Promise<void> {
  const database = join(data, DATABASE_FILE);
  // A log that is left from another database would be replayed into this one.
  if (!databaseUrl && [database, `${database}-wal`].some((path) => existsSync(path))) {
    throw new Error(`${data} already holds a database. Move that folder aside, or name a new one with --data.`);
  }
  prepareDataFolder(data);
  const folder = mkdtempSync(join(data, "restoring-"));
  try {
    const files = unpackBackup(file, folder);
    refuseOtherKey(data, files);
    const store = await openSqliteStore({ folder });
    try {
      if (databaseUrl) await copyToPostgres(store, databaseUrl);
    } finally {
      await store.close();
    }
    await restoreCredentials(data, files);
    if (!databaseUrl) await moveWhole(join(folder, DATABASE_FILE), database);
    print(`Restored ${file} to ${databaseUrl ? "PostgreSQL" : data}.`);
    if (!readDataFile(data, "secretKey")) print("Start the server with the SIGNALBOX_SECRET_KEY that it had.");
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
