/*
 * Pages that are too many for one commit, of something that must happen whole or not at all: a list of emits, a wide
 * run's move. They are stored in slices, and one small commit then accepts them. Until then, work with the upload's id
 * is set to delete them.
 */
import { Fault } from "@signalbox/model";
import { sortable } from "../storage/keys.ts";
import type { Reading, Writing } from "./run.ts";
import type { Command } from "./run-batch.ts";
import { workRow } from "./work.ts";

export interface Upload {
  /** The ids of its pages begin with this and "-". */
  id: string;
  /** How many are stored. */
  count: number;
}

/** Other requests wait for each of its commits, which therefore takes this share of the bytes that a batch may hold. */
const SHARE_OF_A_BATCH = 1 / 64;
/** If nothing follows for this long, the instance that had the rest has gone. */
const LONGEST_SILENCE = 10 * 60_000;

export function storePage(write: Writing, { id, count }: Upload, body: string): void {
  write.table("pages").insert({ id: `${id}-${sortable(count)}`, body });
  write.spend(0, body.length);
}

/** Refuses an upload whose pages are being deleted, and otherwise gives what keeps them. */
export function acceptUpload(read: Reading, { id, count }: Upload): (write: Writing) => void {
  if (count > 0 && !read.table("work").get(id, id))
    throw new Fault("store-unavailable", "Storing it took too long, so nothing was done. Send it again.", 503);
  return (write) => write.table("work").remove(id);
}

/** Stores the next of `total` pages. */
export const uploadPages =
  (upload: Upload, total: number, pageAt: (index: number) => string): Command<Upload> =>
  (read) => {
    acceptUpload(read, upload);
    return (write) => {
      const next = { ...upload };
      for (let room = write.slice.bytes * SHARE_OF_A_BATCH; room > 0 && next.count < total; next.count++) {
        const page = pageAt(next.count);
        storePage(write, next, page);
        room -= page.length;
      }
      write.table("work").insert(workRow(next.id, write.now + LONGEST_SILENCE, { kind: "purge", run: next.id }));
      return next;
    };
  };
