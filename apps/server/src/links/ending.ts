import { type Reader, readPartId } from "@signalbox/engine";
import type { Actor, JournalEntry, Json } from "@signalbox/model";

const PAGE = 1000;

export interface RecordedAnswer {
  at: string;
  by?: Actor;
  byLink: boolean;
  signal?: string;
  payload: Json;
}

export type Ending = "expired" | "closed" | RecordedAnswer;

/** A page of the journal is read without values, which may be large, so the one that matters is read again. */
async function answerIn(read: Reader, runId: string, { seq, at, by, signal }: JournalEntry): Promise<RecordedAnswer> {
  const [entry] = (await read.journal(runId, { after: seq - 1, limit: 1 })).entries;
  return { at, by, byLink: by?.kind === "link", signal, payload: entry?.output?.payload ?? null };
}

/** How a wait that is not open came to its end, as the run's journal has it. `key` picks one entry of a wait for several. */
export async function endingOf(read: Reader, waitId: string, key?: string): Promise<Ending> {
  const { runId, number: park } = readPartId(waitId);
  let after: number | undefined;
  let other: JournalEntry | undefined;
  for (;;) {
    const { entries, more } = await read.journal(runId, { after, limit: PAGE, values: false });
    for (const entry of entries) {
      if (entry.park !== park) continue;
      if (entry.kind === "event" && (key === undefined || entry.key === key)) return answerIn(read, runId, entry);
      if (entry.kind === "event") other = entry;
      // Another branch of a race won, or the wait only watched a handler and has no event of its own.
      if (entry.kind === "step") return answerIn(read, runId, other ?? entry);
      if (entry.kind === "timeout") return "expired";
    }
    if (!more) return "closed";
    after = entries.at(-1)?.seq;
  }
}
