import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Notice } from "@signalbox/engine";
import { TABLE_NAMES } from "../schema/tables.ts";
import { CONNECT, HEARTBEAT } from "./limits.ts";
import { END_SILENT_TRANSACTIONS } from "./locks.ts";
import { emptyNotice, packNotices } from "./notices.ts";
import type { Pool } from "./pool.ts";
import { Session } from "./session.ts";

const CHANNEL = "signalbox";
const RECONNECT_AFTER = 500;
/** A lone notice leaves at once. Under load, those of this many milliseconds leave together. */
const BETWEEN_NOTIFICATIONS = 10;

/** The connection on which an instance hears from the others, tells them what it did, and watches for frozen ones. */
export class Peers {
  private readonly instance = randomUUID();
  private readonly listeners: ((notice: Notice) => void)[] = [];
  private readonly closing = new AbortController();
  private unsent: Notice[] = [];
  private sending: Promise<void> | undefined;
  private watching: Promise<void> | undefined;
  private session: Session | undefined;

  constructor(
    private readonly pool: Pool,
    private readonly onError: (error: unknown) => void,
  ) {}

  async start(): Promise<void> {
    this.watching = this.watch(await this.connect());
  }

  listen(listener: (notice: Notice) => void): void {
    this.listeners.push(listener);
  }

  announce(notice: Notice): void {
    this.unsent.push(notice);
    this.sending ??= this.send();
  }

  async close(): Promise<void> {
    await this.sending;
    this.closing.abort();
    await this.watching;
  }

  private async send(): Promise<void> {
    while (this.unsent.length > 0) {
      const payloads = packNotices(this.unsent).map((notice) => JSON.stringify([this.instance, notice]));
      this.unsent = [];
      const text = `select count(pg_notify('${CHANNEL}', payload)) from unnest($1::text[]) as payload`;
      await this.session?.send([{ text, values: [payloads] }], CONNECT).catch(this.onError);
      await sleep(BETWEEN_NOTIFICATIONS);
    }
    this.sending = undefined;
  }

  private async connect(): Promise<Session> {
    const session = await Session.from(this.pool);
    try {
      session.client.on("notification", ({ payload }) => this.receive(payload));
      await session.send([{ text: `listen ${CHANNEL}` }], CONNECT);
    } catch (error) {
      session.release(true);
      throw error;
    }
    this.session = session;
    return session;
  }

  private async watch(first: Session): Promise<void> {
    const { signal } = this.closing;
    for (let session: Session | undefined = first; session || !signal.aborted; ) {
      if (session) await this.beatUntilLost(session);
      await sleep(RECONNECT_AFTER, undefined, { signal }).catch(() => {});
      session = signal.aborted ? undefined : await this.connect().catch(() => undefined);
      // Anything may have happened meanwhile.
      if (session) this.tell({ ...emptyNotice(), tables: TABLE_NAMES, dueAt: 0 });
    }
  }

  private async beatUntilLost(session: Session): Promise<void> {
    const lost = new AbortController();
    session.client.on("error", (error) => lost.abort(error));
    const signal = AbortSignal.any([lost.signal, this.closing.signal]);
    try {
      for (;;) {
        await sleep(HEARTBEAT, undefined, { signal });
        await session.send([END_SILENT_TRANSACTIONS], CONNECT);
      }
    } catch (error) {
      if (!this.closing.signal.aborted) this.onError(lost.signal.reason ?? error);
    }
    this.session = undefined;
    session.release(true);
  }

  private receive(payload = ""): void {
    try {
      const [instance, notice] = JSON.parse(payload) as [string, Notice];
      if (instance !== this.instance) this.tell(notice);
    } catch (error) {
      this.onError(error);
    }
  }

  private tell(notice: Notice): void {
    for (const listener of this.listeners) listener(notice);
  }
}
