import { indexKey, type Tables } from "@signalbox/engine";
import { sql } from "drizzle-orm";
import type { SqlStore } from "../sql-store.ts";
import { anyOf, type Bounds, together } from "./clauses.ts";
import { rowsWith } from "./id-sets.ts";
import { readRows } from "./search.ts";

const UNDELIVERED = ["no-listener", "saved"];
const MOST_SCANNED = 2500;
const MOST_ON_A_KEY = 50;
const MOST_FOUND = 100;

export interface KeyClues {
  /** Found among all firings. One at least. */
  keys: string[];
  /** Runs of ASCII letters and digits that a key may hold, in any case. Found only among the newest. */
  words: string[];
}

/** The firings that woke no wait and whose key fits a clue, newest first. */
export async function undeliveredFirings(
  store: SqlStore,
  { keys, words }: KeyClues,
  bounds: Bounds,
): Promise<Tables["firings"][]> {
  const onKeys = keys.map((key) => rowsWith("firings", { key: indexKey(key) }).newest(bounds, MOST_ON_A_KEY));
  const newest = UNDELIVERED.map((outcome) => rowsWith("firings", { outcome }).newest(bounds, MOST_SCANNED));
  const column = (name: string) => sql`(select ${sql.identifier(name)} from firings where id = branches.id)`;
  const holdsWord = (word: string) => sql`lower(${column("key")}) like ${`%${word.toLowerCase()}%`}`;
  const queries = [sql`select id from ${together(onKeys)} where ${column("outcome")} in ${UNDELIVERED}`];
  if (words.length > 0) queries.push(sql`select id from ${together(newest)} where ${anyOf(words.map(holdsWord))}`);
  const found = await store.select<{ id: string }>(
    sql`select distinct id from ${together(queries)} order by id desc limit ${MOST_FOUND}`,
  );
  const ids = found.map(({ id }) => id);
  return readRows(store, "firings", ids);
}
