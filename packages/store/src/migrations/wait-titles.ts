/* Copies the title of each open wait from its park to its row. */
import { ownerOf, sortable, storedTitle } from "@signalbox/engine";
import { pgTable } from "drizzle-orm/pg-core";
import { id, text } from "../schema/columns.ts";
import { slicesOf } from "../slices.ts";
import type { Migrating } from "./migrating.ts";

const runs = pgTable("runs", { id: id(), state: text("state") });
const frames = pgTable("frames", { id: id(), body: text("body").notNull() });
const waits = pgTable("waits", { id: id(), title: text("title") });

type Parks = Record<string, { kind: string; input: [{ title?: unknown }] }>;

/** `stored` is a run's state or one of its iterations. One that is damaged has none. */
function titlesIn(rowId: string, stored: string | null) {
  if (!stored?.includes('"title":')) return [];
  try {
    const parsed = JSON.parse(stored);
    return Object.entries((parsed.root ?? parsed).parks as Parks).flatMap(([number, { kind, input }]) => {
      const title = kind === "wait" && storedTitle(input[0].title);
      return title ? { id: [ownerOf(rowId), sortable(Number(number)), sortable(0)].join("-"), title } : [];
    });
  } catch {
    return [];
  }
}

export async function copyWaitTitles(database: Migrating): Promise<void> {
  for await (const rows of slicesOf(database, runs))
    await database.write(waits, { update: rows.flatMap((row) => titlesIn(row.id, row.state)) });
  for await (const rows of slicesOf(database, frames))
    await database.write(waits, { update: rows.flatMap((row) => titlesIn(row.id, row.body)) });
}
