import type pg from "pg";
import tarn from "tarn";
import { connect, patienceOf } from "./connect.ts";
import { hasTooManyPrepared, prepareStatementsOn } from "./prepared.ts";
import { readUrl } from "./url.ts";

/** The driver's own pool cannot try a second host, or a second way. */
export type Pool = tarn.Pool<pg.Client>;

/** Connections that have failed or been given up. The pool never lends them again. */
export const broken = new WeakSet<pg.Client>();

export function createPool(url: string, size: number, { prepares = false } = {}): Pool {
  const target = readUrl(url);
  const patience = target.hosts.length * patienceOf(target);
  return new tarn.Pool({
    async create() {
      const client = await connect(target);
      client.on("error", () => broken.add(client));
      try {
        if (prepares) await prepareStatementsOn(client);
      } catch (error) {
        client.connection.stream.destroy();
        throw error;
      }
      return client;
    },
    validate: (client) => !broken.has(client) && !hasTooManyPrepared(client),
    destroy: (client) => client.end(),
    min: 0,
    max: size,
    idleTimeoutMillis: 60_000,
    // A little more than the hosts are given, so that a caller hears why they failed.
    acquireTimeoutMillis: patience + 100,
    createTimeoutMillis: 2 * patience,
    // While the database is away, each caller is refused at once.
    propagateCreateError: true,
    createRetryIntervalMillis: 1,
  });
}
