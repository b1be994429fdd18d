import { describe } from "vitest";
import { serverForFile } from "./lifetimes.ts";
import { postgresForFile } from "./postgres.ts";
import type { TestServer } from "./server.ts";

/** Declares the tests twice, for a server on SQLite and for one on PostgreSQL. Await it at the top of a file. */
export async function onEachDatabase(tests: (server: TestServer) => void): Promise<void> {
  const [onSqlite, postgres] = await Promise.all([serverForFile(), postgresForFile()]);
  describe("on SQLite", () => tests(onSqlite));
  if (!postgres) return;
  const onPostgres = await serverForFile({ args: ["--database-url", await postgres.newDatabase()] });
  describe("on PostgreSQL", () => tests(onPostgres));
}
