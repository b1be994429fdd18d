import { type BackupFiles, type SqlStore, writeBackup } from "@signalbox/store";
import { DATA_FILES, readDataFile } from "../startup/data-folder.ts";

export const CREDENTIALS = ["secretKey", "token"] as const;

/** A backup holds the credentials that are files in the data folder. Those given as variables are kept elsewhere. */
export function backUp(store: SqlStore, data: string, file: string): Promise<void> {
  const files: BackupFiles = {};
  for (const name of CREDENTIALS) {
    const value = readDataFile(data, name);
    if (value) files[DATA_FILES[name]] = value;
  }
  return writeBackup(store, file, files);
}
