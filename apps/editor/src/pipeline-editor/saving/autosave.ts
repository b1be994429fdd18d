import { ApiError } from "@signalbox/client";
import { type PipelineFile, pipelineFileSchema } from "@signalbox/model";
import { writePipelineFile } from "@signalbox/model/file";
import { createStore } from "zustand/vanilla";
import { type DocumentStore, NOTHING_SELECTED } from "../draft/document-store.ts";
import type { Backup } from "./backup.ts";

export interface Draft {
  draft: PipelineFile;
  revision: number;
}

export interface DraftServer {
  save(
    file: PipelineFile,
    ifRevision: number,
    options: { keepalive?: boolean; signal?: AbortSignal },
  ): Promise<{ revision: number }>;
  load(options: { signal: AbortSignal }): Promise<Draft>;
}

type SaveState =
  | { is: "saved" | "saving" | "offline" | "unanswered" }
  | { is: "refused"; reason: string }
  | { is: "stale"; theirs: Draft };

const PAUSE_MS = 300;
const RETRY_MS = 2000;
/** How long a save waits for its reply. It doubles each time that none comes, so a large draft gets through a slow line. */
const PATIENCE_MS = { first: 8000, most: 256_000 };
const MOST_INHERITED = 4;
/** The Fetch standard allows 64 KiB for all requests that outlive their page. */
const KEEPALIVE_BYTES = 60_000;

const isValid = (file: PipelineFile) => pipelineFileSchema.safeParse(file).success;
const sameFile = (stored: PipelineFile, file: PipelineFile | undefined) =>
  file !== undefined && isValid(file) && writePipelineFile(stored) === writePipelineFile(file);
const isRefusal = (error: unknown): error is ApiError =>
  error instanceof ApiError && [400, 403, 404, 413, 422].includes(error.status);

export type Autosave = ReturnType<typeof createAutosave>;

/** Saves the store's file, which is `opened` as it is first shown, one request at a time. */
export function createAutosave(store: DocumentStore, opened: Draft, server: DraftServer, backup: Backup) {
  const state = createStore<SaveState>(() => ({ is: "saved" }));
  const current = () => store.getState().file;
  let confirmed = { file: current(), revision: opened.revision };
  let unconfirmed: PipelineFile | undefined;
  /** What earlier pages in this browser sent, or may have sent. Any of it can still reach the server. */
  let inherited: PipelineFile[] = [];
  let patience = PATIENCE_MS.first;
  let handedOver = false;
  let underWay: Promise<void> | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let running = false;

  const become = (next: SaveState) => state.setState(next, true);
  const isStale = () => state.getState().is === "stale";
  const isDirty = () => unconfirmed !== undefined || current() !== confirmed.file;

  const keep = () => backup.keep({ file: current(), revision: confirmed.revision, unconfirmed, inherited });

  /** Says whether all edits would outlast this page. */
  function remember(): boolean {
    if (handedOver) return true;
    if (isDirty()) return keep();
    backup.clear();
    return true;
  }

  function later(ms: number) {
    if (running) timer ??= setTimeout(save, ms);
  }

  /** The server has another revision. That is a conflict, unless it is one of this browser's own saves. */
  function meet(theirs: Draft) {
    const own = [current(), unconfirmed, confirmed.file, ...inherited].find((file) => sameFile(theirs.draft, file));
    unconfirmed = undefined;
    inherited = inherited.filter((file) => file !== own);
    if (own) confirmed = { file: own, revision: theirs.revision };
    become(own ? { is: isDirty() ? "saving" : "saved" } : { is: "stale", theirs });
  }

  async function send(signal: AbortSignal) {
    // A save with no reply is sent again as it was, so only one file is ever in doubt.
    const file = unconfirmed ?? current();
    unconfirmed = file;
    remember();
    try {
      confirmed = { file, revision: (await server.save(file, confirmed.revision, { signal })).revision };
      unconfirmed = undefined;
      become({ is: isDirty() ? "saving" : "saved" });
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 412)) throw error;
      meet(await server.load({ signal }));
    }
  }

  function giveUpWaiting() {
    patience = Math.min(2 * patience, PATIENCE_MS.most);
    become({ is: "unanswered" });
  }

  function fail(error: unknown) {
    if (!isRefusal(error)) return become({ is: "offline" });
    const isSuperseded = unconfirmed !== current();
    unconfirmed = undefined;
    become(isSuperseded ? { is: isDirty() ? "saving" : "saved" } : { is: "refused", reason: error.detail });
  }

  function save(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    if (handedOver) return Promise.resolve();
    if (underWay || isStale() || !isDirty()) {
      if (!underWay && !isStale()) become({ is: "saved" });
      remember();
      return underWay ?? Promise.resolve();
    }
    const request = new AbortController();
    const deadline = setTimeout(() => request.abort(), patience);
    underWay = send(request.signal)
      .catch((error) => (request.signal.aborted ? giveUpWaiting() : fail(error)))
      .finally(() => {
        clearTimeout(deadline);
        underWay = undefined;
        remember();
        const { is } = state.getState();
        if (is === "saving") later(PAUSE_MS);
        else if (is === "offline" || is === "unanswered") later(RETRY_MS);
      });
    return underWay;
  }

  /** Saves now. Gives the revision once the server has every edit, or undefined if `state` says why it has not. */
  async function flush(): Promise<number | undefined> {
    do await save();
    while (state.getState().is === "saving" && !handedOver);
    return state.getState().is === "saved" ? confirmed.revision : undefined;
  }

  function onEdit() {
    const { is } = state.getState();
    if (is === "saved" || is === "refused") become({ is: "saving" });
    later(PAUSE_MS);
  }

  return {
    state,
    flush,
    /** The revision that the page opened with. */
    openedAt: opened.revision,
    /** Whether this tab has edits that the server lacks. */
    isDirty,

    /** Brings back what an earlier page could not save. Says whether there was anything. */
    recover(): boolean {
      const left = backup.take();
      if (!left) return false;
      const sent = [left.file, left.unconfirmed ?? [], left.inherited ?? []].flat();
      inherited = sent.filter((file) => !sameFile(opened.draft, file)).slice(0, MOST_INHERITED);
      if (sameFile(opened.draft, left.file)) return false;
      store.change({ file: left.file });
      const follows = left.revision >= opened.revision || sent.some((file) => sameFile(opened.draft, file));
      // The earlier page's last save may still be on its way.
      if (left.revision >= opened.revision) unconfirmed = left.unconfirmed;
      if (!follows || left.revision > opened.revision) confirmed = { ...confirmed, revision: left.revision };
      become(follows ? { is: "saving" } : { is: "stale", theirs: opened });
      remember();
      return true;
    },

    /** Saves each edit until the function that it returns is called, and then what is left. */
    start(): () => void {
      running = true;
      const unsubscribe = store.subscribe(({ file }, before) => file !== before.file && onEdit());
      if (isDirty()) later(0);
      return () => {
        running = false;
        unsubscribe();
        void flush();
      };
    },

    /**
     * The pipeline is opened again, at `revision`, while this may still be saving. It sends no more, and leaves the rest
     * in the backup, or the two would take each other for someone else.
     */
    handOver(revision: number) {
      if (isDirty() || confirmed.revision > revision) keep();
      handedOver = true;
    },

    /** Whether closing the page now would keep edits from the server. They are in the backup if there is room. */
    wouldStrandEdits(): boolean {
      return (
        isDirty() &&
        (!remember() || state.getState().is !== "saving" || underWay !== undefined || !fitsKeepalive(current()))
      );
    },

    /** The page is closing: nothing can be waited for. */
    leave() {
      remember();
      if (!isDirty() || isStale() || !fitsKeepalive(current())) return;
      // No reply will be read. If this does not arrive, the next page finds the backup.
      server.save(current(), confirmed.revision, { keepalive: true }).catch(() => {});
    },

    /**
     * Saves every edit, and holds further saves while `work` changes the draft on the server and the file alike.
     * It is given the draft's revision, and gives the new one.
     */
    async changeOnServer(work: (revision: number) => Promise<number>): Promise<void> {
      do if ((await flush()) === undefined) throw new Error("The draft could not be saved, so nothing was changed.");
      while (underWay);
      const changing = work(confirmed.revision).then((revision) => {
        // A copy is never the current file, so that is saved once more, with any edit made meanwhile.
        confirmed = { file: { ...confirmed.file }, revision };
      });
      underWay = changing
        .catch(() => {})
        .finally(() => {
          underWay = undefined;
          later(0);
        });
      return changing;
    },

    /** Tells it of the server's draft, so that a stale tab learns that it is before its next edit. */
    notice(theirs: Draft) {
      if (underWay || theirs.revision <= confirmed.revision) return;
      if (isStale()) return become({ is: "stale", theirs });
      meet(theirs);
      later(PAUSE_MS);
    },

    /** Ends a conflict by saving this tab's file over the server's, or by showing the server's as `shown`. */
    resolve({ draft, revision }: Draft, shown?: PipelineFile) {
      confirmed = { file: shown ?? draft, revision };
      become({ is: "saving" });
      if (shown) store.change({ file: shown, selection: NOTHING_SELECTED });
      void save();
    },
  };
}

const fitsKeepalive = (file: PipelineFile) => new Blob([JSON.stringify(file)]).size <= KEEPALIVE_BYTES;
