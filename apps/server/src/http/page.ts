import { Fault } from "@signalbox/model";

export interface PageQuery {
  limit: number;
  cursor?: string;
}

/** A page of items that are all in memory, in order of their names. */
export function pageByName<Item>(
  all: Iterable<Item>,
  { limit, cursor }: PageQuery,
  nameOf: (item: Item) => string,
): { items: Item[]; next: string | null } {
  const rest = [...all].filter((item) => cursor === undefined || nameOf(item) > cursor);
  const items = rest.sort((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1)).slice(0, limit);
  return { items, next: rest.length > limit ? nameOf(items.at(-1) as Item) : null };
}

export function checkedCursor(cursor: string | undefined, form: RegExp): string | undefined {
  if (cursor === undefined || form.test(cursor)) return cursor;
  throw new Fault("invalid-field", "`cursor` must be the `next` of the page before.", 400);
}

/** For a list whose cursor is a row's id. */
export const pageById = ({ limit, cursor }: PageQuery) => ({ limit, before: checkedCursor(cursor, /^[\w-]+$/) });

/** For a list whose cursor is a number. */
export const numberCursor = ({ cursor }: PageQuery): number | undefined =>
  cursor === undefined ? undefined : Number(checkedCursor(cursor, /^\d{1,15}$/));
