import { fileURLToPath } from "node:url";
import type { Json } from "@signalbox/model";

/** Holds a folder for each release and kind of database. */
export const FIXTURES = fileURLToPath(new URL("../../../../../test/fixtures", import.meta.url));

/** In a folder for PostgreSQL, what `pg_dump` wrote. */
export const DUMP_FILE = "postgres.sql";

/** What a later release needs to know to resume a fixture, and what must come of it. */
export interface ReleaseManifest {
  madeAt: string;
  /** These guard nothing but the fixture. */
  secretKey: string;
  token: string;
  apiKey: string;
  /** POSTed in order, each with a part of the reply that it must get. */
  requests: { path: string; headers?: Record<string, string>; body: Json; reply: Json }[];
  /** Each completes with this output, once the requests are sent and three days have passed. */
  runs: { what: string; runId: string; output: Json }[];
}
