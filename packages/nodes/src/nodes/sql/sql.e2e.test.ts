import { appendFileSync, chownSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serverForFile } from "@signalbox/testing";
import { attempt, attempting, journalOf, setSecrets } from "@signalbox/testing/attempt";
import { certificateForFile } from "@signalbox/testing/certificate";
import { postgresForFile } from "@signalbox/testing/postgres";
import { describe, expect, test, vi } from "vitest";

const postgres = await postgresForFile();
const url = await postgres?.newDatabase();
const tls = certificateForFile("IP:127.0.0.1");
const PASSWORD = "made-up pass/word";
const passfile = join(tls.file, "..", "pgpass");
writeFileSync(passfile, `*:*:*:*:${PASSWORD}\n`, { mode: 0o600 });
// None of these may reach a pipeline's connection.
const env = {
  PGPASSWORD: PASSWORD,
  PGPASSFILE: passfile,
  PGOPTIONS: "-c search_path=leaked",
  PGREPLICATION: "true",
  PGSSLMODE: "verify-full",
  PGDATABASE: "postgres",
  TZ: "Pacific/Auckland",
};
const server = await serverForFile({ args: ["--allow-host", "127.0.0.1"], env });

const ONCE = { retry: { attempts: 1 } };
const sql = (query, more) => attempt(server, "sql", { url, query, ...more });
const ask = (statement) => postgres.ask(url, statement);
const until = (check) => vi.waitFor(check, { timeout: 20_000, interval: 30 });
const running = (mark) =>
  `from pg_stat_activity where state = 'active' and query like '%-- ${mark}' and pid <> pg_backend_pid()`;
const untilRunning = (mark, count = "1") =>
  until(async () => expect(await ask(`select count(*) ${running(mark)}`)).toBe(count));

describe.skipIf(!postgres)("SQL", () => {
  test("values come back exact, whatever the server's zone and the database's style of dates", async () => {
    await ask(`alter database test_1 set datestyle = 'SQL, DMY'; alter database test_1 set timezone = 'UTC'`);
    const { rows } =
      await sql(`select 1 as id, 2 as id, 3 as id_2, 9007199254740993 as big, 0.10 as price, 1.5::float8 as real,
      'NaN'::float8 as nan, true as yes, null as nothing, date '2027-03-28' as day, timestamp '2027-03-28 02:30:00.123456' as local,
      timestamptz '2027-03-28 02:30+02' as instant, '{"id": 7300000000000000123}'::jsonb as doc, '\\x00ff'::bytea as bytes,
      array[[1, null], [3, 4]] as grid, array[0.10] as prices, array[date '2027-03-28'] as days, 'Zoë 🦊' as "constructor"`);
    expect(rows).toEqual([
      {
        ...{ id: 1, id_3: 2, id_2: 3, big: "9007199254740993", price: "0.10", real: 1.5, nan: "NaN", yes: true },
        ...{ nothing: null, day: "2027-03-28", local: "2027-03-28 02:30:00.123456", instant: "2027-03-28 00:30:00+00" },
        ...{ doc: { id: "7300000000000000123" }, bytes: { base64: "AP8=" }, prices: ["0.10"], days: ["2027-03-28"] },
        ...{ grid: JSON.parse("[[1, null], [3, 4]]"), constructor: "Zoë 🦊" },
      },
    ]);
  });

  test("a large result comes back whole and in order, and one that fails halfway spoils no later query", async () => {
    const series = "from generate_series(1, 20000) as n";
    expect((await sql(`select n, 1 / (19000 - n) as part ${series}`)).sqlState).toBe("22012");
    const rows = Array.from({ length: 20_000 }, (_, index) => ({ n: index + 1, text: "Zoë\n🦊", none: null }));
    const answer = await sql(`select n, E'Zoë\\n🦊' as text, null as none ${series}`);
    expect(answer).toEqual({ rows, count: 20_000 });
  });

  test("a parameter is never part of the statement, and a list is an array or JSON as its place needs", async () => {
    await sql("create table notes (id int primary key, body text, tags text[], doc jsonb, file bytea)");
    const params = [1, "'); drop table notes; --", ['a"b', "c,d"], [{ a: 1 }], { base64: "aGk=" }];
    expect(await sql("insert into notes values ($1, $2, $3, $4, $5)", { params })).toEqual({ rows: [], count: 1 });
    expect(Object.values((await sql("select * from notes where id = any($1)", { params: [[1, 2]] })).rows[0])).toEqual(
      params,
    );
    expect(await sql("insert into notes (id) values ($1)", { params: [1] })).toMatchObject({
      sqlState: "23505",
      error: { code: "sql-failed", message: expect.stringContaining("Key (id)=(1) already exists.") },
    });
  });

  test.each([
    ["select 1; select 2", "multiple commands"],
    ["select $1::int", "supplies 0 parameters"],
    ["begin", "A transaction cannot span"],
    ["copy notes from stdin", "COPY from stdin failed"],
    ["select repeat('x', 40000000)", "more than 16 MiB"],
    [`select null as ${"a".repeat(60)} from generate_series(1, 1e6)`, "more than 16 MiB"],
  ])("%s fails clearly, and spoils no later query", async (query, message) => {
    expect((await sql(query)).error.message).toContain(message);
    expect((await sql("select now() = statement_timestamp() or true as fine")).rows).toEqual([{ fine: true }]);
  });

  test("long JSON in a cell is read as short JSON is, and keeps its column's place", async () => {
    const item = "jsonb_build_object('n', n, 'long', 12345678901234567890)";
    const { rows } = await sql(
      `select json_agg(${item}) as a, 1 as b, jsonb_agg(${item}) as c from generate_series(1, 10000) as n`,
    );
    const items = Array.from({ length: 10_000 }, (_, n) => ({ n: n + 1, long: "12345678901234567890" }));
    expect(JSON.stringify(rows)).toBe(JSON.stringify([{ a: items, b: 1, c: items }]));
    const tooDeep = await sql("select (repeat('[', 300) || repeat('1,', 50000) || '1' || repeat(']', 300))::json");
    expect(tooDeep.error.code).toBe("value-too-large");
  });

  test("a connection is used again, with nothing left of the run before", async () => {
    const { rows } =
      await sql(`select pg_backend_pid() as pid, set_config('search_path', 'mine', false), pg_advisory_lock(7),
      set_config('role', 'pg_monitor', false), set_config('datestyle', 'German', false)`);
    const after =
      await sql(`select pg_backend_pid() as pid, current_setting('search_path') as path, current_user::text as role,
      date '2027-03-28' as day, (select count(*) from pg_locks where locktype = 'advisory') as locks`);
    expect(after.rows).toEqual([
      { pid: rows[0].pid, path: '"$user", public', role: "signalbox", day: "2027-03-28", locks: "0" },
    ]);
  });

  test("a query that takes too long is cancelled on the database too", async () => {
    const { error } = await sql("select pg_sleep(600) -- slow", { timeout: { value: 300, unit: "milliseconds" } });
    expect(error.code).toBe("sql-timeout");
    await untilRunning("slow", "0");
  });

  test("a query that a lost connection or a kill cuts off is repeated only if it is marked as safe", async () => {
    for (const cutOff of [() => ask(`select pg_terminate_backend(pid) ${running("cut")}`), () => server.restart()]) {
      await ask("drop sequence if exists plain, safe; create sequence plain; create sequence safe");
      const start = (name, more) => {
        const query = `select pg_sleep(case nextval('${name}') when 1 then 600 else 0 end) -- cut`;
        return server.startRun(
          attempting("sql", { url, query, retry: { backoff: { value: 0, unit: "seconds" } }, ...more }),
        );
      };
      const [plain, safe] = await Promise.all([start("plain"), start("safe", { safeToRepeat: true })]);
      await untilRunning("cut", "2");
      await cutOff();
      expect([await server.output(plain.runId), await server.output(safe.runId)]).toMatchObject([
        { error: { code: "sql-cut-off" } },
        { count: 1 },
      ]);
      expect(await ask("select plain.last_value, safe.last_value from plain, safe")).toBe("1|2");
      await ask(`select pg_terminate_backend(pid) ${running("cut")}`);
    }
  });

  test("a server that is stopped lets its queries end", async () => {
    const { runId } = await server.startRun(attempting("sql", { url, query: "select pg_sleep(0.5) -- last" }));
    await server.kill("SIGTERM");
    await server.start();
    expect(await server.output(runId)).toMatchObject({ count: 1 });
  });

  test("only the URL's own password is used, and it shows nowhere", async () => {
    await ask(`create role shop login password '${PASSWORD}'`);
    const data = join(postgres.home, "data");
    writeFileSync(
      join(data, "pg_hba.conf"),
      "host all shop 127.0.0.1/32 scram-sha-256\nhost all all 127.0.0.1/32 trust\n",
    );
    const { uid, gid } = statSync(data);
    for (const [name, content] of [
      ["server.key", tls.key],
      ["server.crt", tls.cert],
    ]) {
      writeFileSync(join(data, name), content, { mode: 0o600 });
      chownSync(join(data, name), uid, gid);
    }
    appendFileSync(join(data, "postgresql.conf"), "ssl = on\n");
    await ask("select pg_reload_conf()");
    await until(async () => expect(await ask("show ssl")).toBe("on"));
    const as = (login) => url.replace("signalbox@", `${login}@`);
    await setSecrets(server, { shop: as(`shop:${encodeURIComponent(PASSWORD)}`) });
    const { runId } = await server.startRun(attempting("sql", { url: "{{ secrets.shop }}", query: "select 1" }));
    expect(await server.output(runId)).toMatchObject({ count: 1 });
    expect(JSON.stringify(await journalOf(server, runId))).not.toContain("made-up");
    expect((await sql("select 1", { url: as("shop"), ...ONCE })).error.message).toContain("the URL has none");
    expect((await sql("select 1", { url: as("shop:wrong") })).sqlState).toBe("28P01");
  });

  test("a certificate is checked against the node's own authority", async () => {
    const query = "select ssl from pg_stat_ssl where pid = pg_backend_pid()";
    expect((await sql(query, { url: `${url}?sslmode=verify-full` })).error.message).toContain(
      "authority's certificate",
    );
    for (const more of [{ certificate: `${tls.cert}` }, { url: `${url}?sslmode=require` }])
      expect((await sql(query, more)).rows).toEqual([{ ssl: true }]);
  });
});
