import {
  type AccountRow,
  type AuditRow,
  accountIdOf,
  auditActorKey,
  groupPrefix,
  idBoundAt,
  indexKey,
} from "@signalbox/engine";
import { and, count, gt, gte, lt } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { accounts, audit, members } from "../schema/tables.ts";
import { select } from "../select.ts";
import type { SqlStore } from "../sql-store.ts";
import { everyRow, rowsWith } from "./id-sets.ts";
import { type Page, type PageRequest, toPage } from "./page.ts";
import { readRows, searchIds, UNBOUNDED } from "./search.ts";

/** For a list in rising order. `after` is the `next` of the page before. */
interface RisingPage {
  limit: number;
  after?: string;
}

const beginsWith = (column: PgColumn, beginning: string, after: string) =>
  and(gte(column, beginning), lt(column, beginning + UNBOUNDED.before), gt(column, after));

/** In order of address. Of a group, only the enabled members. */
export async function listAccounts(
  store: SqlStore,
  { beginning, group }: { beginning: string; group?: string },
  { limit, after = "" }: RisingPage,
): Promise<Page<AccountRow>> {
  const [table, column, prefix] =
    group === undefined ? [accounts, accounts.address, ""] : [members, members.id, groupPrefix(group)];
  const found = await store.select(
    select({ address: table.address })
      .from(table)
      .where(beginsWith(column, prefix + beginning, prefix + after))
      .orderBy(column)
      .limit(limit + 1),
  );
  const { rows, next } = toPage(found, limit, ({ address }) => address);
  const ids = rows.map(({ address }) => accountIdOf(address));
  return { rows: await readRows(store, "accounts", ids), next };
}

export async function listGroups(store: SqlStore, { limit, after = "" }: RisingPage) {
  const found = await store.select(
    select({ name: members.name, members: count() })
      .from(members)
      .where(gt(members.name, after))
      .groupBy(members.name)
      .orderBy(members.name)
      .limit(limit + 1),
  );
  return toPage(found, limit, ({ name }) => name);
}

export interface AuditFilter {
  by?: string;
  action?: string;
  target?: string;
  /** At this time or later, and before that one. */
  from?: number;
  to?: number;
}

/** Newest first. */
export async function listAudit(
  store: SqlStore,
  { by, action, target, from, to }: AuditFilter,
  page: PageRequest,
): Promise<Page<AuditRow>> {
  const filters = [
    [audit.target, target && indexKey(target)],
    [audit.actor, by && auditActorKey(by)],
    [audit.action, action],
  ] as const;
  const sets = filters.flatMap(([column, value]) => (value === undefined ? [] : [rowsWith(audit, column, value)]));
  const { rows: ids, next } = await searchIds(store, sets.length > 0 ? sets : [everyRow(audit)], page, {
    after: from === undefined ? UNBOUNDED.after : idBoundAt(from),
    before: to === undefined ? UNBOUNDED.before : idBoundAt(to),
  });
  return { rows: await readRows(store, "audit", ids), next };
}
