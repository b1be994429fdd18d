import type { Reader } from "@signalbox/engine";
import type { JournalEntry } from "@signalbox/model";

const ENTRIES_EACH_SIDE = 200;

/** The entries of a run's journal that lie nearest a time, without their values. A long one is searched by halves. */
export async function journalAround(read: Reader, runId: string, time: number): Promise<JournalEntry[]> {
  const page = (after: number, limit: number) => read.journal(runId, { after, limit, values: false });
  const first = await page(0, 2 * ENTRIES_EACH_SIDE);
  if (!first.more) return first.entries;

  const isEarlier = async (seq: number) => Date.parse((await page(seq - 1, 1)).entries[0]?.at ?? "") <= time;
  let [low, high] = [0, ENTRIES_EACH_SIDE];
  while (await isEarlier(high)) [low, high] = [high, high * 4];
  while (high - low > ENTRIES_EACH_SIDE / 4) {
    const middle = Math.floor((low + high) / 2);
    if (await isEarlier(middle)) low = middle;
    else high = middle;
  }
  return (await page(Math.max(low - ENTRIES_EACH_SIDE, 0), 2 * ENTRIES_EACH_SIDE)).entries;
}
