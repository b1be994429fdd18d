import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, copyFileSync, mkdirSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { freePort } from "@signalbox/testing";
import { postgresForFile } from "@signalbox/testing/postgres";
import { sql } from "drizzle-orm";
import { afterEach, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { openPostgresStore } from "../index.ts";
import { commit, idsOf, inserting, range } from "../testing/rows.ts";
import { folderForTest, forTest } from "../testing/stores.ts";
import { connect } from "./connect.ts";
import { readUrl } from "./url.ts";

const [secure, plain] = await Promise.all([postgresForFile(), postgresForFile()]);

const RULES = `local all all trust
  hostssl all tls_only 127.0.0.1/32 trust
  hostnossl all plain_only 127.0.0.1/32 trust
  hostssl all certified 127.0.0.1/32 cert
  host all scram 127.0.0.1/32 scram-sha-256
  host all cleartext 127.0.0.1/32 password
  host all signalbox 127.0.0.1/32 trust`;
const HOW = "select case when ssl then 'tls' else 'plain' end as how from pg_stat_ssl where pid = pg_backend_pid()";

describe.skipIf(!secure)("connecting", () => {
  const file = (name) => join(secure.home, name);
  const at = (server, query = "", user = "signalbox") =>
    `postgres://${user}@127.0.0.1:${server.port}/postgres?${query}`;

  function certify(name, commonName, ...more) {
    const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", file(`${name}.key`)];
    const certificate = ["-x509", "-subj", `/CN=${commonName}`, "-out", file(`${name}.crt`)];
    execFileSync("openssl", ["req", ...key, ...certificate, ...more], { stdio: "pipe" });
    chmodSync(file(`${name}.crt`), 0o644);
  }

  async function how(url) {
    const client = await connect(readUrl(url));
    return (await client.query(HOW).finally(() => client.end())).rows[0].how;
  }

  beforeAll(async () => {
    for (const name of ["ca", "other"]) certify(name, name);
    const signed = ["-CA", file("ca.crt"), "-CAkey", file("ca.key")];
    certify("server", "db.test", "-addext", "subjectAltName=DNS:db.test", ...signed);
    certify("client", "certified", ...signed);
    const users = ["tls_only", "plain_only", "certified", "scram", "cleartext"];
    await secure.execute(at(secure), users.map((user) => `create user ${user} password 'p+w'`).join(";"));
    const files = ["ca.crt", "server.crt", "server.key"].map((name) => [name, readFileSync(file(name), "utf8")]);
    const settings = "ssl = on\nssl_ca_file = 'ca.crt'\n";
    await secure.restartWith({ ...Object.fromEntries(files), "pg_hba.conf": RULES, "postgresql.auto.conf": settings });
  });
  beforeEach(() => void vi.stubEnv("HOME", secure.home));
  afterEach(() => void vi.unstubAllEnvs());

  test("every sslmode does what it does in psql, whatever the server admits and whichever authority is given", async () => {
    const modes = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"].map(
      (mode) => `sslmode=${mode}&`,
    );
    const roots = ["", `sslrootcert=${file("ca.crt")}`, `sslrootcert=${file("other.crt")}`];
    const queries = ["", ...modes].flatMap((mode) => roots.map((root) => mode + root));
    const urls = queries.flatMap((query) => [
      at(plain, query),
      ...["signalbox", "tls_only", "plain_only"].map((user) => at(secure, query, user)),
      `postgres://signalbox@db.test:${secure.port}/postgres?hostaddr=127.0.0.1&${query}`,
    ]);
    const outcomes = new Set();
    for (const url of urls) {
      const [ours, psqls] = await Promise.all(
        [how(url), secure.ask(url, HOW)].map((got) => got.catch(() => "refused")),
      );
      expect(ours, url).toBe(psqls);
      outcomes.add(ours);
    }
    expect(outcomes).toEqual(new Set(["tls", "plain", "refused"]));
  });

  test("sslrootcert=system trusts the system's authorities, and checks the name", async () => {
    const named = at(secure, "sslrootcert=system&host=db.test&hostaddr=127.0.0.1");
    await expect(how(named)).rejects.toThrow(/certificate/);
    vi.stubEnv("SSL_CERT_FILE", file("ca.crt"));
    expect(await how(named)).toBe("tls");
    await expect(how(at(secure, "sslrootcert=system"))).rejects.toThrow(/does not match/);
  });

  test("a client's certificate is taken from the URL, or from where psql keeps it", async () => {
    await expect(how(at(secure, "", "certified"))).rejects.toThrow(/client certificate/);
    expect(await how(at(secure, `sslcert=${file("client.crt")}&sslkey=${file("client.key")}`, "certified"))).toBe(
      "tls",
    );
    const home = folderForTest();
    mkdirSync(join(home, ".postgresql"));
    for (const end of ["crt", "key"]) copyFileSync(file(`client.${end}`), join(home, `.postgresql/postgresql.${end}`));
    vi.stubEnv("HOME", home);
    expect(await how(at(secure, "", "certified"))).toBe("tls");
  });

  test("channel_binding=require takes only a SCRAM password over TLS", async () => {
    const query = "channel_binding=require&password=p+w";
    expect(await how(at(secure, query, "scram"))).toBe("tls");
    const unbound = [
      at(secure, query),
      at(secure, query, "cleartext"),
      at(secure, `${query}&sslmode=disable`, "scram"),
    ];
    for (const url of unbound) await expect(how(url), url).rejects.toThrow(/needs TLS and a SCRAM password/);
  });

  test("variables give what the URL leaves out, and a socket needs no TLS", async () => {
    const variables = {
      PGHOST: "127.0.0.1",
      PGPORT: secure.port,
      PGUSER: "scram",
      PGPASSWORD: "p+w",
      PGDATABASE: "postgres",
    };
    for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, `${value}`);
    expect(await how("postgres://")).toBe("tls");
    vi.stubEnv("PGSSLMODE", "disable");
    expect(await how("postgres://")).toBe("plain");
    expect(await how(`postgres://${encodeURIComponent(secure.home)}?sslmode=require`)).toBe("plain");
    await expect(how("postgres://?password=wrong&sslmode=prefer")).rejects.toThrow(
      /^password authentication failed for user "scram"$/,
    );
  });

  test("hosts that are away or silent are passed over, and the error names each", async () => {
    const silent = createServer((socket) => socket.resume()).listen(0, "127.0.0.1");
    await once(silent, "listening");
    onTestFinished(() => void silent.close());
    const hosts = `postgres://signalbox@127.0.0.1:${await freePort()},127.0.0.1:${silent.address().port}`;
    expect(await how(`${hosts},127.0.0.1:${secure.port}/postgres?connect_timeout=1`)).toBe("tls");
    await expect(how(`${hosts}/postgres?connect_timeout=1`)).rejects.toThrow(
      /ECONNREFUSED.*; 127.0.0.1:\d+: no answer in 1 s$/,
    );
  });

  test("a store on TLS passes over a standby, and follows the primary to another host", async () => {
    const [url, second] = [await secure.newDatabase(), await plain.newDatabase()];
    await (await openPostgresStore({ url: second })).close();
    await plain.restartWith({ "standby.signal": "" });
    const both = url.replace("@", `@127.0.0.1:${plain.port},`);
    expect(await how(both)).toBe("plain");
    expect(await how(`${both}?target_session_attrs=primary`)).toBe("tls");

    const store = await forTest(openPostgresStore({ url: `${both}?target_session_attrs=read-write` }));
    await commit(store, inserting("pages", { id: "first" }));
    expect(await store.select(sql.raw(HOW))).toEqual([{ how: "tls" }]);
    await secure.crash();
    await plain.execute(second, "select pg_promote()");
    await commit(store, inserting("pages", { id: "second" }));
    expect(idsOf(await store.read([range("pages")]))).toEqual([["second"]]);
  });
});
