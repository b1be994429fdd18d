import { expect, test } from "vitest";
import { readUrl } from "./url.ts";

const places = (url, variables = {}) => readUrl(url, variables).hosts.map(({ address, port }) => `${address} ${port}`);

test("hosts may be several, IPv6 addresses or sockets, each with its port or one for all", () => {
  expect(places("postgresql://a:1,[::1]:2,%2Frun%2Fpg,b/db")).toEqual(["a 1", "::1 2", "/run/pg 5432", "b 5432"]);
  expect(places("postgres:///db?host=a,/run/pg&port=7")).toEqual(["a 7", "/run/pg 7"]);
});

test("a parameter overrides the URL's own part, and that overrides a variable", () => {
  const variables = { PGHOST: "env", PGPORT: "9", PGUSER: "env", PGDATABASE: "env", PGSSLMODE: "require" };
  expect(places("postgres://", variables)).toEqual(["env 9"]);
  expect(places("postgres://own", variables)).toEqual(["own 9"]);
  const target = readUrl("postgres://own@host/own?dbname=asked", variables);
  expect(target).toMatchObject({ user: "own", dbname: "asked", sslmode: "require" });
});

test("only percent signs encode", () => {
  const target = readUrl("postgres://m%40e:a+b#c?d:e@f%2F@host/d%20b?options=-c%20a=b+c&ssl=true&keepalives=1", {});
  expect(target).toMatchObject({
    user: "m@e",
    password: "a+b#c?d:e@f/",
    dbname: "d b",
    options: "-c a=b+c",
    sslmode: "require",
  });
});

test.each([
  ["postgres://me:hunter/2@host/db", /Percent-encode its password/],
  ["postgres://me:hunter%2@host/db", /Percent-encode its password/],
  ["mysql://me:hunter2@host/db", /must have the form/],
  ["postgres://me:hunter2@host:70000/db", /port must be/],
  ["postgres://me:hunter2@a,b,c/db?port=1,2", /differ in length/],
  ["postgres://me:hunter2@host/db?sslmod=require", /"sslmod", which Signalbox does not know/],
  ["postgres://me:hunter2@host/db?sslmode=required", /sslmode cannot be "required"/],
  ["postgres://me:hunter2@host/db?sslmode=require&sslrootcert=system", /needs sslmode=verify-full/],
  ["postgres://me:hunter2@host/db?sslnegotiation=direct", /needs sslmode=require/],
  ["postgres://me:hunter2@host/db?target_session_attrs=standby", /may be: any, read-write, primary/],
  ["postgres://me:hunter2@host/db?connect_timeout=soon", /whole number/],
])("%s is refused with its cause and without its password", (url, cause) => {
  expect(() => readUrl(url, {})).toThrow(cause);
  expect(() => readUrl(url, {})).not.toThrow(/hunter/);
});
