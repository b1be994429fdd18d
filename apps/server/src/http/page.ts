import { Fault } from "@signalbox/model";
import { pageGauge } from "@signalbox/store";

export interface PageQuery {
  limit: number;
  cursor?: string;
}

/** A page of items that are all in memory, in order of their names. With `shownOf` it ends once those parts of them fill it. */
export function pageByName<Item>(
  all: Iterable<Item>,
  { limit, cursor }: PageQuery,
  nameOf: (item: Item) => string,
  shownOf?: (item: Item) => unknown,
): { items: Item[]; next: string | null } {
  const rest = [...all].filter((item) => cursor === undefined || nameOf(item) > cursor);
  const items = rest.sort((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1)).slice(0, limit);
  const isFullWith = pageGauge();
  const filling = shownOf ? items.findIndex((item) => isFullWith(shownOf(item))) : -1;
  if (filling >= 0) items.length = filling + 1;
  return { items, next: rest.length > items.length ? nameOf(items.at(-1) as Item) : null };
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
