import { type DocumentRow, prefixRange } from "@signalbox/engine";
import { inArray } from "drizzle-orm";
import { documents } from "../schema/tables.ts";
import { padded, type Reader, select } from "../select.ts";
import { within } from "./clauses.ts";

/** Each of these documents in its place, all as of one moment. */
export async function readDocuments(store: Reader, ids: string[]): Promise<(DocumentRow | undefined)[]> {
  const rows = await store.select(
    select()
      .from(documents)
      .where(inArray(documents.id, padded(ids))),
  );
  const byId = new Map(rows.map((row) => [row.id, row]));
  return ids.map((id) => byId.get(id));
}

/** The documents whose ids begin so, in order of id. `after` is a whole id. */
export function listDocuments(store: Reader, prefix: string, page: { after?: string; limit?: number }) {
  const { after, before } = prefixRange(prefix);
  const inRange = within(documents.id, { after: page.after ?? after, before });
  return store.select(
    select()
      .from(documents)
      .where(inRange)
      .orderBy(documents.id)
      .limit(page.limit ?? Number.MAX_SAFE_INTEGER),
  );
}
