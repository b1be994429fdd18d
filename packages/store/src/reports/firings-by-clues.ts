import { indexKey, type Tables } from "@signalbox/engine";
import type { EmitOutcome } from "@signalbox/model";
import { type Column, desc, inArray, or, sql } from "drizzle-orm";
import { firings } from "../schema/tables.ts";
import { padded, select, selectDistinct } from "../select.ts";
import type { SqlStore } from "../sql-store.ts";
import { type Bounds, together } from "./clauses.ts";
import { rowsWith } from "./id-sets.ts";
import { readRows } from "./search.ts";

const MOST_SCANNED = 2500;
const MOST_ON_A_KEY = 50;
const MOST_FOUND = 100;

export interface KeyClues {
  /** Found among all firings. One at least. */
  keys: string[];
  /** Runs of ASCII letters and digits that a key may hold, in any case. Found only among the newest. */
  words: string[];
}

/** The firings with one of these outcomes whose key fits a clue, newest first. */
export async function firingsByClues(
  store: SqlStore,
  { keys, words }: KeyClues,
  outcomes: EmitOutcome[],
  bounds: Bounds,
): Promise<Tables["firings"][]> {
  const onKeys = padded(keys.map(indexKey)).map((key) =>
    rowsWith(firings, firings.key, key).newest(bounds, MOST_ON_A_KEY),
  );
  const newest = outcomes.map((outcome) => rowsWith(firings, firings.outcome, outcome).newest(bounds, MOST_SCANNED));
  const its = (column: Column) => sql`(select ${column} from ${firings} where ${firings.id} = branches.id)`;
  const holdsWord = (word: string) => sql`lower(${its(firings.key)}) like ${`%${word.toLowerCase()}%`}`;
  const queries = [
    select()
      .from(together(onKeys))
      .where(inArray(its(firings.outcome), outcomes)),
  ];
  if (words.length > 0)
    queries.push(
      select()
        .from(together(newest))
        .where(or(...padded(words, words[0]).map(holdsWord))),
    );
  const all = together(queries);
  const found = await store.select(selectDistinct().from(all).orderBy(desc(all.id)).limit(MOST_FOUND));
  const ids = found.map(({ id }) => id);
  return readRows(store, "firings", ids);
}
