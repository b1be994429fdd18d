import { type Json, LIMITS, measureJson } from "@signalbox/model";

/** Lists go newest first, which is by falling id. `before` is the `next` of the page before. */
export interface PageRequest {
  limit: number;
  before?: string;
}

/** A search that has looked at enough rows for one request ends its page early, so only a null `next` means the end. */
export interface Page<Row> {
  rows: Row[];
  next: string | null;
}

/** `found` has one row more than the page holds if another follows. `reached` is where a search gave up. */
export function toPage<Row>(
  found: Row[],
  limit: number,
  cursorOf: (row: Row) => string,
  reached: string | null = null,
): Page<Row> {
  const rows = found.slice(0, limit);
  return { rows, next: found.length > limit ? cursorOf(rows.at(-1) as Row) : reached };
}

/** Gives a function that is shown what a page gets, piece by piece, and says when the page is full. */
export function pageGauge(): (piece: unknown) => boolean {
  let size = 0;
  return (piece) => {
    size += measureJson(piece as Json).size;
    return size >= LIMITS.pageBytes;
  };
}

/** Reads what a page's items stand for, `atOnce` at a time, and ends the page early once that has filled it. */
export async function fillPage<Item extends string | { id: string }, Row>(
  { rows: items, next }: Page<Item>,
  atOnce: number,
  read: (part: Item[]) => Promise<Row[]>,
): Promise<Page<Row>> {
  const [rows, isFullWith] = [[] as Row[], pageGauge()];
  for (let from = 0; from < items.length; from += atOnce) {
    const part = items.slice(from, from + atOnce);
    const found = await read(part);
    rows.push(...found);
    const last: string | { id: string } = part.at(-1) as Item;
    if (from + atOnce < items.length && isFullWith(found))
      return { rows, next: typeof last === "string" ? last : last.id };
  }
  return { rows, next };
}
