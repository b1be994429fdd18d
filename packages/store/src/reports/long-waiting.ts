import { prefixQuery, type WaitRow, waitView } from "@signalbox/engine";
import type { SqlStore } from "../sql-store.ts";
import type { Page, PageRequest } from "./page.ts";
import { MOST_TESTED } from "./search.ts";

const TESTED_AT_ONCE = 250;

/**
 * Of the runs that `candidates` lists, those with a wait that opened before a time. An index for this would be paid
 * for by every wait that opens, so it reads each run's first wait, which is its oldest.
 */
export async function waitingSince(
  store: SqlStore,
  time: number,
  { limit, before }: PageRequest,
  candidates: (page: PageRequest) => Promise<Page<string>>,
): Promise<Page<string>> {
  const rows: string[] = [];
  for (let tested = 0, cursor = before; ; ) {
    const { rows: ids, next } = await candidates({ limit: TESTED_AT_ONCE, before: cursor });
    const waits = ids.length > 0 ? await store.read(ids.map((id) => prefixQuery("waits", `${id}-`, { limit: 1 }))) : [];
    for (const [index, id] of ids.entries()) {
      const oldest = waits[index]?.[0] as WaitRow | undefined;
      if (!oldest || Date.parse(waitView(oldest).openedAt) >= time) continue;
      if (rows.length === limit) return { rows, next: rows.at(-1) ?? null };
      rows.push(id);
    }
    tested += TESTED_AT_ONCE;
    if (next === null || tested >= Math.max(limit, MOST_TESTED)) return { rows, next };
    cursor = next;
  }
}
