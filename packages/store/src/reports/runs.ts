import { prefixRange, type RunRow, termPrefix } from "@signalbox/engine";
import { RUN_STATUSES, type RunStatus } from "@signalbox/model";
import { type SQL, sql } from "drizzle-orm";
import type { SqlStore } from "../sql-store.ts";
import { selectRows } from "../statements.ts";
import { equals, newestFirst, type Page, type PageRequest, toPage } from "./page.ts";

export interface RunFilter {
  pipeline?: string;
  status?: RunStatus;
  key?: string;
  parent?: string;
}

function hasKey(key: string): SQL {
  const { after, before } = prefixRange(termPrefix("key", key));
  const runId = sql`substr(id, length(cast(${after} as text)) + 1)`;
  return sql`id in (select ${runId} from terms where id > ${after} and id < ${before})`;
}

function selectIds({ pipeline, status, key, parent }: RunFilter, page: PageRequest): SQL {
  const conditions = [equals("pipeline", pipeline), equals("parent_run_id", parent), key ? hasKey(key) : undefined];
  const withStatus = (one?: RunStatus) =>
    sql`select id from runs ${newestFirst([...conditions, equals("status", one)], page)}`;
  if (pipeline === undefined || status || key || parent) return withStatus(status);
  // A pipeline's runs are indexed by status first, so the newest of each status are merged.
  const branches = RUN_STATUSES.map((one) => sql`select id from (${withStatus(one)}) as branch`);
  return sql`select id from (${sql.join(branches, sql` union all `)}) as merged ${newestFirst([], page)}`;
}

export async function listRuns(store: SqlStore, filter: RunFilter, page: PageRequest): Promise<Page<RunRow>> {
  const query = sql`${selectRows("runs")} where id in (${selectIds(filter, page)}) order by id desc`;
  return toPage(await store.select<RunRow>(query), page);
}
