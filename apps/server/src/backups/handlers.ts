import { fstatSync } from "node:fs";
import { open, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { Fault } from "@signalbox/model";
import { BytePool } from "../http/byte-pool.ts";
import type { Handlers } from "../http/handler.ts";
import { streamOf, watchReply } from "../http/large-replies.ts";
import type { Services } from "../services.ts";
import { backUp } from "./back-up.ts";

/** Each download keeps a copy of the database on the disk. One that has stalled gives way to a new one. */
const MOST_COPIES = 2;

export function backupHandlers({ store, options: { data, port } }: Services) {
  // Instances may share a data folder.
  const name = `outgoing-backup-${port}.db`;
  const file = join(data, name);
  const copies = new BytePool(MOST_COPIES);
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
    "GET /api/backup": async ({ exchange }) => {
      if (busy || !copies.makeRoom(1))
        throw new Fault("backup-in-progress", "Another backup is being made. Try again when it is done.", 409);
      busy = true;
      const handle = await openNewBackup().finally(() => (busy = false));
      const headers = {
        "content-type": "application/vnd.sqlite3",
        "content-length": `${fstatSync(handle.fd).size}`,
        "content-disposition": 'attachment; filename="signalbox-backup.db"',
        "cache-control": "no-store",
      };
      const copy = handle.createReadStream();
      copies.take(1);
      const { noteMoved } = watchReply(exchange, copies, 1, () => {
        copy.destroy();
        copies.release(1);
      });
      async function* pieces() {
        for await (const piece of copy) {
          noteMoved(piece);
          yield piece;
        }
      }
      return new Response(streamOf(pieces()), { headers });
    },
  } satisfies Handlers;
}
