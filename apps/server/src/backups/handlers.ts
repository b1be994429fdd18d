import { open, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { Fault } from "@signalbox/model";
import type { Handlers } from "../http/handler.ts";
import type { Services } from "../services.ts";
import { backUp } from "./back-up.ts";

export function backupHandlers({ store, options: { data, port } }: Services) {
  // Instances may share a data folder.
  const name = `outgoing-backup-${port}.db`;
  const file = join(data, name);
  let busy = false;

  /** Removes what a kill left behind, too. */
  async function clear() {
    for (const entry of await readdir(data)) if (entry.startsWith(name)) await rm(join(data, entry));
  }

  async function openNewBackup() {
    try {
      await clear();
      await backUp(store, data, file);
      return await open(file);
    } catch (error) {
      if (!/^(ENOSPC|SQLITE_FULL)$/.test((error as { code?: string }).code ?? "")) throw error;
      throw new Fault("disk-full", "The data folder's disk has no room for a copy of the database.", 503);
    } finally {
      await clear();
    }
  }

  return {
    "GET /api/backup": async () => {
      if (busy) throw new Fault("backup-in-progress", "Another backup is being made. Try again when it is done.", 409);
      busy = true;
      const handle = await openNewBackup().finally(() => (busy = false));
      const headers = {
        "content-type": "application/vnd.sqlite3",
        "content-length": `${(await handle.stat()).size}`,
        "content-disposition": 'attachment; filename="signalbox-backup.db"',
        "cache-control": "no-store",
      };
      return new Response(Readable.toWeb(handle.createReadStream()) as ReadableStream, { headers });
    },
  } satisfies Handlers;
}
