import type { PipelineFile } from "@signalbox/model";

/** Edits that the server has not confirmed. */
interface Unsaved {
  file: PipelineFile;
  /** The revision that they were made on. */
  revision: number;
  /** A save whose reply never came, so that the server may or may not hold it. */
  unconfirmed?: PipelineFile;
  /** The like, from the pages before that one. */
  inherited?: PipelineFile[];
}

export interface Backup {
  /** What a page left behind, if anything. */
  take(): Unsaved | undefined;
  /** Says whether there was room. */
  keep(unsaved: Unsaved): boolean;
  clear(): void;
}

/**
 * Keeps unsaved edits in the browser, for their author alone. Each tab has a key of its own, so that two never
 * overwrite each other's.
 */
export function browserBackup(pipelineId: string, author: string): Backup {
  const prefix = `signalbox-unsaved/${pipelineId}/`;
  const key = `${prefix}${Date.now()}-${Math.random()} ${author}`;
  const isOwn = (name: string) => (/ (.*)/s.exec(name)?.[1] ?? author) === author;
  return {
    take() {
      const newest = Object.keys(localStorage)
        .filter((name) => name.startsWith(prefix) && isOwn(name))
        .sort()
        .at(-1);
      if (!newest) return undefined;
      const text = localStorage.getItem(newest) ?? "null";
      localStorage.removeItem(newest);
      return JSON.parse(text) ?? undefined;
    },
    keep(unsaved) {
      try {
        localStorage.setItem(key, JSON.stringify(unsaved));
        return true;
      } catch {
        return false;
      }
    },
    clear: () => localStorage.removeItem(key),
  };
}
