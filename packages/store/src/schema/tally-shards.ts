import { sql } from "drizzle-orm";
import { integer, pgTable, pgView, primaryKey } from "drizzle-orm/pg-core";
import { bytewise, whole } from "./columns.ts";

/** Only PostgreSQL has this. Transactions that commit together add to different shards, so none waits for another. */
export const tallyShards = pgTable(
  "tally_shards",
  { id: bytewise("id").notNull(), shard: integer("shard").notNull(), amount: whole("amount").notNull() },
  ({ id, shard }) => [primaryKey({ columns: [id, shard] })],
);

export const summedShards = pgView("tallies", { id: bytewise("id"), amount: whole("amount") }).as(
  sql`select id, sum(amount)::bigint as amount from tally_shards group by id`,
);
