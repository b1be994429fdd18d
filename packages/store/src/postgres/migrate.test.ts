import { postgresForFile } from "@signalbox/testing/postgres";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import MIGRATIONS from "../../migrations/postgres.json" with { type: "json" };
import { openPostgresStore } from "../index.ts";
import { byId, commit, inserting } from "../testing/rows.ts";
import { forTest } from "../testing/stores.ts";
import { migrate } from "./migrate.ts";

const postgres = await postgresForFile();

test.skipIf(!postgres)("a migration is preceded by a copy, on which the release before it can go on", async () => {
  const url = await postgres.newDatabase();
  const mark = { id: "kept", body: "as it was" };
  await commit(await forTest(openPostgresStore({ url })), inserting("marks", mark));
  const pool = new pg.Pool({ connectionString: url, max: 1 });
  onTestFinished(() => pool.end());
  const copies = async () =>
    (await pool.query("select nspname from pg_namespace where nspname like 'signalbox_before_format_%'")).rows;

  await expect(migrate(pool, false, [...MIGRATIONS, ["delete from marks", "nonsense"]])).rejects.toThrow();
  expect(await copies()).toEqual([]);
  await migrate(pool, false, [...MIGRATIONS, ["delete from marks"]]);
  expect((await pool.query("select * from marks")).rows).toEqual([]);
  await expect(openPostgresStore({ url })).rejects.toThrow(/newer release/);

  const [{ nspname }] = await copies();
  const before = await forTest(openPostgresStore({ url: `${url}?options=-csearch_path=${nspname}`, mustExist: true }));
  expect(await before.read([byId("marks", "kept")])).toEqual([[mark]]);
});
