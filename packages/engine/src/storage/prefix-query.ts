import { prefixRange } from "./keys.ts";
import type { RangeQuery } from "./store.ts";
import type { TableName } from "./tables.ts";

const ALL = 2 ** 31 - 1;

/** Asks for the rows whose ids begin so, in order of id. `after` is a whole id. */
export function prefixQuery(
  table: TableName,
  prefix: string,
  page: { after?: string; limit?: number } = {},
): RangeQuery {
  const { after, before } = prefixRange(prefix);
  const range = { after: page.after ?? after, before, limit: page.limit ?? ALL };
  return { kind: "range", table, column: null, value: "", lock: null, ...range };
}
