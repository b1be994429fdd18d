import { type Reader, readPartId } from "@signalbox/engine";
import type { Actor, JournalEntry, Json } from "@signalbox/model";
import { giveWay } from "@signalbox/nodes/server";
import { LRUCache } from "lru-cache";

const PAGE = 1000;
const OF_AN_ENDING: JournalEntry["kind"][] = ["event", "step", "timeout"];

/**
 * By run and page of its journal, the parks that end there. A full page never changes, so the thousands of links of a
 * wide run do not each read all that came before them. It is about 16 MB.
 */
const pagesRead = new LRUCache<string, { parks: Uint32Array; last: number }>({ max: 4000 });

/** The entries that may end a park, in their order. */
async function* entriesOf(read: Reader, runId: string, park: number): AsyncGenerator<JournalEntry> {
  for (let after = 0; ; ) {
    const key = `${runId} ${after}`;
    // Whoever goes first reads the page for all who want it.
    if (!pagesRead.has(key)) await giveWay();
    const known = pagesRead.get(key);
    if (known && !known.parks.includes(park)) {
      after = known.last;
      continue;
    }
    const { entries, more } = await read.journal(runId, { after, limit: PAGE, values: false });
    const endings = entries.filter((entry) => entry.park !== undefined && OF_AN_ENDING.includes(entry.kind));
    after = entries.at(-1)?.seq ?? after;
    if (more) pagesRead.set(key, { parks: Uint32Array.from(endings, (entry) => entry.park as number), last: after });
    yield* endings.filter((entry) => entry.park === park);
    if (!more) return;
  }
}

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
  let other: JournalEntry | undefined;
  for await (const entry of entriesOf(read, runId, park)) {
    if (entry.kind === "timeout") return "expired";
    // Another branch of a race won, or the wait only watched a handler and has no event of its own.
    if (entry.kind === "step") return answerIn(read, runId, other ?? entry);
    if (key === undefined || entry.key === key) return answerIn(read, runId, entry);
    other = entry;
  }
  return "closed";
}
