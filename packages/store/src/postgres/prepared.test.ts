import { postgresForFile } from "@signalbox/testing/postgres";
import pg from "pg";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { openPostgresStore } from "../index.ts";
import { byId, commit, inserting, range, rowOf, SHARED } from "../testing/rows.ts";
import { createPool } from "./pool.ts";
import { MOST_PREPARED, nameOf, prepareStatementsOn } from "./prepared.ts";
import { Session } from "./session.ts";

const postgres = await postgresForFile();

async function connect(url) {
  const client = new pg.Client(url);
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}

describe.skipIf(!postgres)("prepared statements", () => {
  test("a connection that greets with another process id, as a pooler's does, gets none and no setting", async () => {
    const client = await connect(await postgres.newDatabase());
    client.processID++;
    await prepareStatementsOn(client);
    expect(nameOf(client, "select 1")).toBeUndefined();
    expect((await client.query("show enable_seqscan")).rows).toEqual([{ enable_seqscan: "on" }]);
  });

  test("a connection is closed if making it ready for them fails", async () => {
    const pool = createPool(await postgres.newDatabase(), 1, { prepares: true });
    const query = vi.spyOn(pg.Client.prototype, "query").mockRejectedValueOnce(new Error("Refused"));
    onTestFinished(() => query.mockRestore());
    onTestFinished(() => pool.destroy());
    await expect(Session.from(pool)).rejects.toThrow("Refused");
    expect(query.mock.contexts[0].connection.stream.destroyed).toBe(true);
  });

  test("a connection is replaced before they fill the database's memory", async () => {
    const pool = createPool(await postgres.newDatabase(), 1, { prepares: true });
    onTestFinished(() => pool.destroy());
    const count = { text: "select count(*) from pg_prepared_statements" };
    const many = Array.from({ length: MOST_PREPARED }, (_, number) => ({ text: `select ${number}`, values: [] }));
    expect((await (await Session.from(pool)).finish([...many, count])).at(-1)).toEqual([{ count: MOST_PREPARED }]);
    expect(await (await Session.from(pool)).finish([count])).toEqual([[{ count: 0 }]]);
  });

  test("plans that were made for an empty table read only the rows that they need once it has grown", async () => {
    const url = await postgres.newDatabase();
    const [store, admin] = [await openPostgresStore({ url }), await connect(url)];
    await admin.query("alter table waits set (autovacuum_enabled = off)");
    await admin.query("vacuum analyze waits");
    const ids = Array.from({ length: 30 }, (_, id) => `${id}`);
    async function batch() {
      await commit(store, inserting("waits", ...ids.map((id) => ({ id, address: id }))));
      const transaction = await store.begin(SHARED);
      await transaction.load([
        ...ids.flatMap((id) => [byId("waits", id), range("waits", { column: "address", value: id, limit: 2 })]),
        { kind: "due", table: "waits", until: 100, limit: 5 },
      ]);
      await transaction.commit({ waits: { insert: [], update: ids.map((id) => rowOf("waits", { id })), remove: [] } });
      await commit(store, { waits: { insert: [], update: [], remove: ids } });
    }
    for (let round = 0; round < 7; round++) await batch();
    await admin.query(`insert into waits (id, address, due_at, pipeline, kind, body)
      select 'w' || n, 'a' || n, 1, 'p', 'signal', '' from generate_series(1, 20000) as n`);
    await batch();
    await store.close();
    const statistics = `select n_tup_del::int as deleted, (seq_tup_read + (select sum(idx_tup_read)
      from pg_stat_user_indexes where relname = 'waits'))::int as read from pg_stat_user_tables where relname = 'waits'`;
    const counted = async () => (await admin.query(statistics)).rows[0];
    await expect.poll(counted, { timeout: 15_000 }).toMatchObject({ deleted: 8 * ids.length });
    expect((await counted()).read).toBeLessThan(10_000);
  });
});
