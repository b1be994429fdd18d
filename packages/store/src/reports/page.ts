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
