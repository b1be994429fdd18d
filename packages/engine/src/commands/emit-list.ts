/*
 * A list of emits, in order and all or nothing. It is checked whole, and one commit accepts it. What that commit has no
 * room to send stands in pages, and work carries it on, after a crash too.
 */
import { type Declarations, type EmitFields, type EmitResult, Fault } from "@signalbox/model";
import { OVERTIME } from "../batch/batch.ts";
import { checkEmit, emit, toEmission, wantEmit } from "../signals/emit.ts";
import { parsed } from "../state/damage.ts";
import type { Emission } from "../state/formats.ts";
import { checkedMetadata } from "../state/metadata.ts";
import type { Change, Transition, Writing } from "../state/run.ts";
import type { Command } from "../state/run-batch.ts";
import { acceptUpload, storePage, type Upload, uploadPages } from "../state/uploads.ts";
import { type ListWork, workRow } from "../state/work.ts";
import { atOnce, sortable } from "../storage/keys.ts";

export type Sender = Pick<ListWork, "by" | "traceparent">;
type Page = [firstIndex: number, emits: EmitFields[]];

/** Refuses the whole list for a fault in the part from `from` to `to`. */
export function checkEmits(declarations: Declarations, list: EmitFields[], from = 0, to = list.length): void {
  for (const [offset, fields] of list.slice(from, to).entries()) {
    try {
      if (fields.metadata !== undefined) checkedMetadata(fields.metadata, declarations);
      checkEmit(declarations, fields, false);
    } catch (thrown) {
      if (list.length === 1 || !(thrown instanceof Fault)) throw thrown;
      throw new Fault(
        thrown.code,
        `Emit ${from + offset + 1} of the list: ${thrown.message} Nothing was emitted.`,
        thrown.status,
      );
    }
  }
}

export const pageOfEmits = (list: EmitFields[], from: number, to: number): string =>
  JSON.stringify([from, list.slice(from, to)] satisfies Page);

/** The firings of a list are named after it, so that its sender can find them whichever instance sends them. */
export const firingIdIn = (listId: string, index: number): string => listId + sortable(index);

function emissionOf(firingId: string, fields: EmitFields, { by, traceparent }: Sender): Emission {
  const metadata = fields.metadata as Emission["origin"]["metadata"];
  return toEmission(firingId, fields, { by, metadata, chain: { traceparent } });
}

/** How far a list has come. The results are those of its first emits, as far as they were done at once. */
export interface ListProgress {
  listId: string;
  results: EmitResult[];
  /** Whether work with the list's id carries it on. */
  stored: boolean;
}

function goOnFrom(write: Writing, listId: string, next: number, sender: Sender): void {
  write.table("work").insert(workRow(listId, atOnce(write.now), { ...sender, kind: "emit-list", next }));
}

/** Sends emits one after the other, until one is too large for this batch or the batch is full. */
function sendSome(
  emissions: Emission[],
  results: EmitResult[],
  stop: (write: Writing, sent: number) => void,
): Transition {
  let askedAhead = emissions.length > 1 ? 0 : 2;
  let sent = 0;
  const next: Transition = (read) => {
    // Two rounds load the waits and then their runs, for the whole list at once.
    while (askedAhead < 2) {
      askedAhead++;
      for (const emission of emissions) wantEmit(read, emission);
      read.loader.awaitAnswers();
    }
    const emission = emissions[sent];
    if (!emission || (sent > 0 && read.isPast(OVERTIME))) return (write) => stop(write, sent);
    const send = emit(read, emission);
    return (write) => {
      const result = send(write);
      sent++;
      write.spend(1);
      if (!result) return stop(write, sent);
      results.push(result);
      return next;
    };
  };
  return next;
}

/** A list of at most one slice, which in the usual case is done in the batch that accepts it. */
export const emitShortList =
  (list: EmitFields[], sender: Sender): Command<ListProgress> =>
  (read) => {
    checkEmits(read.catalog, list);
    const progress: ListProgress = { listId: read.newId(), results: [], stored: false };
    const { listId } = progress;
    const emissions = list.map((fields, index) =>
      emissionOf(list.length === 1 ? listId : firingIdIn(listId, index), fields, sender),
    );
    // A lone emit needs no work of its list's: if it is large, its own has the same id.
    const first = sendSome(emissions, progress.results, (write, sent) => {
      progress.stored = progress.results.length < list.length;
      if (!progress.stored || list.length === 1) return;
      storePage(write, { id: listId, count: 0 }, pageOfEmits(list, 0, list.length));
      goOnFrom(write, listId, sent, sender);
    });
    const change = list.length === 1 ? (first(read) as Change) : undefined;
    return (write) => {
      const follows = change ? change(write) : first;
      if (follows) write.add(follows);
      return progress;
    };
  };

/** Stores the next pages of a list that has been checked and put in pages outside any batch. */
export const uploadList =
  (pages: string[], upload: Upload | undefined): Command<Upload> =>
  (read) =>
    uploadPages(upload ?? { id: read.newId(), count: 0 }, pages.length, (index) => pages[index] as string)(read);

/** Accepts a list whose pages are all stored. */
export const emitLongList =
  (upload: Upload, sender: Sender): Command<ListProgress> =>
  (read) => {
    const accept = acceptUpload(read, upload);
    return (write) => {
      accept(write);
      goOnFrom(write, upload.id, 0, sender);
      return { listId: upload.id, results: [], stored: true };
    };
  };

export const continueList =
  (listId: string, work: ListWork): Transition =>
  (read) => {
    const previous = firingIdIn(listId, Math.max(work.next - 1, 0));

    const pages = { prefix: `${listId}-`, lock: listId };
    read.table("pages").wantRange(pages, 1);
    // A large emit must be done before the next, which would overtake it.
    if (read.workBegun.has(previous) || read.table("work").get(previous, previous)) {
      return (write) => {
        goOnFrom(write, listId, work.next, work);
        write.later({ kind: "stored", id: previous });
      };
    }
    const [row] = read.table("pages").list(pages, 1);
    if (!row) return undefined;
    const [from, emits] = parsed<Page>(row);
    const emissions = emits
      .slice(work.next - from)
      .map((fields, offset) => emissionOf(firingIdIn(listId, work.next + offset), fields, work));
    return () =>
      sendSome(emissions, [], (write, sent) => {
        if (sent === emissions.length) write.table("pages").remove(row.id);
        goOnFrom(write, listId, work.next + sent, work);
      });
  };
