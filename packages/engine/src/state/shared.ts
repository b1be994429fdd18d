/*
 * The rows of users' tables. An id is the table's name in quotes and then the key's `indexKey`, so a table's rows lie
 * together in order of key. A test run reads the real rows, and writes copies whose ids begin with its own.
 */
import { Fault, type Json, LIMITS, type TableRow } from "@signalbox/model";
import { OVERTIME } from "../batch/batch.ts";
import { indexKey } from "../storage/keys.ts";
import type { SharedRow } from "../storage/tables.ts";
import { parsed } from "./damage.ts";
import type { Change, Reading, Writing } from "./run.ts";

export interface RowBody {
  table: string;
  key: string;
  /** Missing only in a test run's copy of a row that it has taken. */
  value?: Json;
  revision: number;
  at: number;
  expiresAt?: number;
}
export type LiveRow = RowBody & { value: Json };

/** The start of the ids of the tallies that count each table's rows. The table's name follows. */
export const ROW_COUNTS = "rows ";
export const tablePrefix = (table: string): string => JSON.stringify(table);
export const rowId = (table: string, key: string): string => tablePrefix(table) + indexKey(key);

const rowBody = (row: SharedRow) => parsed<RowBody>(row);

/** The value is written last, so that a row can be replaced or removed without parsing it. */
const rowText = ({ value, ...head }: RowBody) => JSON.stringify({ ...head, value });

function rowHead({ id, body }: SharedRow) {
  const end = body.indexOf(',"value":');
  return {
    ...parsed<Omit<RowBody, "value">>({ id, body: end < 0 ? body : `${body.slice(0, end)}}` }),
    hasValue: end >= 0,
  };
}

const hasExpired = ({ expiresAt }: RowBody, now: number) => expiresAt !== undefined && expiresAt <= now;

/** Locks and loads a row. A round of loading takes no more rows than would fit in a slice at their largest. */
export function loadRow(read: Reading, id: string): SharedRow | undefined {
  const rows = read.table("shared");
  if (!rows.knows(id)) read.loader.admit(id, Math.ceil(read.slice.bytes / OVERTIME / LIMITS.rowBytes));
  return rows.get(id, id);
}

/** A row is gone from the moment that it expires, though its timer may not have fired. */
export function liveRow(row: SharedRow | undefined, now: number): LiveRow | undefined {
  const body = row && rowBody(row);
  return body?.value === undefined || hasExpired(body, now) ? undefined : (body as LiveRow);
}

export const rowView = ({ key, value, revision, at, expiresAt }: LiveRow): TableRow => ({
  key,
  value,
  revision,
  updatedAt: new Date(at).toISOString(),
  expiresAt: expiresAt === undefined ? null : new Date(expiresAt).toISOString(),
});

export function removeRow(write: Writing, id: string, table: string): void {
  if (!write.table("shared").has(id)) return;
  write.table("shared").remove(id);
  write.count(ROW_COUNTS + table, -1);
}

/** Locks a row, and gives what it holds and the two ways to change it. */
export function openRow(read: Reading, table: string, key: string, testRunId: string | null = null) {
  const realId = rowId(table, key);
  const id = testRunId === null ? realId : `${testRunId}-${realId}`;
  const stored = loadRow(read, id) ?? (testRunId === null ? undefined : loadRow(read, realId));
  read.spend(0, stored?.body.length);
  const head = stored && rowHead(stored);
  const current = head?.hasValue && !hasExpired(head, read.now) ? head : undefined;
  const fields = { table, key, revision: (current?.revision ?? 0) + 1, at: read.now };

  function store(changed: RowBody): (write: Writing) => void {
    const body = rowText(changed);
    return (write) => {
      if (testRunId === null && !write.table("shared").has(id)) write.count(ROW_COUNTS + table, 1);
      write.table("shared").insert({ id, dueAt: testRunId === null ? (changed.expiresAt ?? null) : null, body });
      write.spend(0, body.length);
    };
  }

  return {
    current,
    value: () => liveRow(stored, read.now)?.value,
    /** `keepFor` is in milliseconds, or null for ever. Left out, the expiry stays as it is. */
    set(value: Json, keepFor?: number | null) {
      if (JSON.stringify(value).length > LIMITS.rowBytes)
        throw new Fault("value-too-large", `The row "${key}" of "${table}" would be larger than 256 KiB.`);
      const expiresAt = keepFor === undefined ? current?.expiresAt : keepFor === null ? undefined : read.now + keepFor;
      const row: LiveRow = { ...fields, value, expiresAt };
      return { row, change: store(row) };
    },
    remove: () => (testRunId === null ? (write: Writing) => removeRow(write, id, table) : store(fields)),
  };
}

export function expireRow(read: Reading, id: string): Change | undefined {
  const row = loadRow(read, id);
  read.spend(0, row?.body.length);
  if (!row || row.dueAt === null || row.dueAt > read.now) return undefined;
  const { table } = rowHead(row);
  return (write) => removeRow(write, id, table);
}
