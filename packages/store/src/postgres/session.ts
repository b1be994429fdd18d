import { StoreConflict, StoreUnavailable } from "@signalbox/engine";
import pg from "pg";
import tarn from "tarn";
import { toRow } from "../compile.ts";
import type { Reader, Selection } from "../select.ts";
import { ROUND_TRIP, WHOLE_TABLE } from "./limits.ts";
import { broken, type Pool } from "./pool.ts";
import { nameOf } from "./prepared.ts";
import { type Statement, statement } from "./statement.ts";

export type Rows = Record<string, unknown>[];

/** A connection that is out of its pool. After a failure it is safe to release, whatever state it was in. */
export class Session implements Reader {
  private released = false;
  private lost = false;

  private constructor(
    private readonly pool: Pool,
    readonly client: pg.Client,
  ) {}

  static async from(pool: Pool): Promise<Session> {
    try {
      return new Session(pool, await pool.acquire().promise);
    } catch (error) {
      throw error instanceof tarn.TimeoutError ? noFreeConnection() : unavailable(error as Error);
    }
  }

  /** Sends the statements together, as one round trip. Each sees what was committed before it began to run. */
  async send(statements: Statement[], deadline = ROUND_TRIP): Promise<Rows[]> {
    if (this.released) throw new Error("The transaction is over.");
    const { stream } = this.client.connection;
    const timer = setTimeout(() => stream.destroy(new Error(`no answer in ${deadline / 1000} s`)), deadline);
    stream.cork();
    const sent = statements.map((statement) => this.query(statement));
    stream.uncork();
    const results = await Promise.allSettled(sent);
    clearTimeout(timer);
    return results.map((result) => {
      if (result.status === "fulfilled") return result.value;
      const error = translate(result.reason, broken.has(this.client));
      // When the driver refuses a value it closes the prepared statement, and yet believes that it has it.
      this.lost ||= error instanceof StoreUnavailable || !(result.reason instanceof pg.DatabaseError);
      throw error;
    });
  }

  /** For copies and migrations, so it may take long. */
  async select<Row>(query: Selection<Row>): Promise<Row[]> {
    return (await this.send([statement(query)], WHOLE_TABLE))[0] as Row[];
  }

  /** Sends the last statements, which leave no transaction open even if one of them fails. */
  async finish(statements: Statement[], deadline?: number): Promise<Rows[]> {
    try {
      return await this.send(statements, deadline);
    } finally {
      this.release(this.lost);
    }
  }

  async rollBack(): Promise<void> {
    // A transaction whose connection is lost has been rolled back by the database.
    if (!this.released && !this.lost) await this.finish([{ text: "rollback" }]).catch(() => {});
    this.release(true);
  }

  release(discard: boolean): void {
    if (this.released) return;
    this.released = true;
    if (discard) {
      broken.add(this.client);
      this.client.connection.stream.destroy();
    }
    this.pool.release(this.client);
  }

  private query({ text, values, fields }: Statement): Promise<Rows> {
    const config = { text, values, name: values && nameOf(this.client, text), rowMode: fields && "array" };
    // The driver's own promise would keep each batch's rows in memory until a full collection.
    return new Promise((resolve, reject) =>
      this.client.query(config, (error, result) => {
        if (error) reject(error);
        else resolve(fields ? result.rows.map((row) => toRow(fields, row)) : result.rows);
      }),
    );
  }
}

/* SQLSTATE codes, from the appendix of PostgreSQL's manual. */
const LOST_A_LOCK = ["55P03", "40P01", "40001"];
/** Connection, resources, shutdown and time-out, system; a read-only standby; a silent transaction; no privilege. */
const CANNOT_SERVE = /^(08|53|57|58|25006|25P03|42501)/;
/** A full disk; a fault in writing; no privilege. */
const CANNOT_WRITE = ["53100", "58030", "42501"];

/** Whether the database refused a write, though it may well answer reads. */
export const refusesWrites = ({ cause }: Error): boolean =>
  cause instanceof pg.DatabaseError && CANNOT_WRITE.includes(cause.code ?? "");

function translate(error: Error, connectionLost: boolean): Error {
  // On a sound connection the driver has refused a value, and would refuse it again.
  if (!(error instanceof pg.DatabaseError)) return connectionLost ? unavailable(error) : error;
  const { code = "", hint, message } = error;
  if (LOST_A_LOCK.includes(code)) return new StoreConflict(message);
  if (hint?.includes("max_locks_per_transaction")) return new StoreConflict(message, true);
  return CANNOT_SERVE.test(code) ? unavailable(error) : error;
}

export const noFreeConnection = (): Error => unavailable(new Error("no connection was free in time"));

const unavailable = (error: Error) =>
  new StoreUnavailable(`The database is unavailable: ${error.message}.`, { cause: error });
