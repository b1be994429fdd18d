import { sql } from "drizzle-orm";
import { bigint, customType, index, integer, pgTable, pgView, primaryKey, text } from "drizzle-orm/pg-core";
import { indexesOf } from "./indexes.ts";
import { byTable, COLUMNS, type Column } from "./layout.ts";

const bytewise = customType<{ data: string }>({ dataType: () => 'text COLLATE "C"' });
const whole = (name: string) => bigint(name, { mode: "number" });

function define({ name, kind, nullable }: Column) {
  const column = kind === "number" ? whole(name) : kind === "name" ? bytewise(name) : text(name);
  if (name === "id") return column.primaryKey();
  return nullable ? column : column.notNull();
}

/** For drizzle-kit. */
export const schema = {
  ...byTable((table) =>
    pgTable(table, Object.fromEntries(COLUMNS[table].map((column) => [column.field, define(column)])), (columns) =>
      indexesOf(table, columns, index),
    ),
  ),
  // Transactions that commit together add to different shards, so that none waits for another.
  tallyShards: pgTable(
    "tally_shards",
    { id: bytewise("id").notNull(), shard: integer("shard").notNull(), amount: whole("amount").notNull() },
    ({ id, shard }) => [primaryKey({ columns: [id, shard] })],
  ),
  tallies: pgView("tallies", { id: bytewise("id"), amount: whole("amount") }).as(
    sql`select id, sum(amount)::bigint as amount from tally_shards group by id`,
  ),
};
