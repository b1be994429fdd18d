import { setImmediate } from "node:timers/promises";
import type { HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { isLive, type JsonObject, type PipelineFile, type StreamEvent } from "@signalbox/model";
import type { Scope } from "@signalbox/model/api";
import { NODE_DEFINITIONS, type NodeDefinition } from "@signalbox/nodes";
import { giveWay } from "@signalbox/nodes/server";
import { Discretion } from "../access/discretion.ts";
import { onceOver } from "../http/exchange.ts";
import { STREAM_HEADERS } from "../http/headers.ts";
import { POOLS } from "../http/pools.ts";
import { hideInJournal } from "../secrets/hide-in-journal.ts";
import { Vault } from "../secrets/vault.ts";
import type { Services } from "../services.ts";
import { Follower, type FoundRun } from "./follower.ts";
import { Outlet } from "./outlet.ts";

/** Within the minute after which proxies commonly close a silent connection. It also makes up for a lost notice. */
const HEARTBEAT_MS = 15_000;
/** A reader that takes nothing for this many heartbeats is cut off. */
const MOST_BEATS_UNREAD = 4;

/** Who reads a stream. */
export interface Audience {
  scopes: Scope[];
  /** Which of the nodes that converse it hears. All, unless given. */
  hears?(definition: NodeDefinition, written: JsonObject): boolean;
  /** Asked before each write. */
  isAdmitted?(): Promise<boolean>;
  /** If it has had enough before the run's end, the events that come before `end`. */
  lastEvents?(found: FoundRun, silentMs: number): StreamEvent[] | undefined;
}

export const nodesHeard = (file: PipelineFile, { hears }: Pick<Audience, "hears">): string[] =>
  file.nodes.flatMap(({ id, type, config = {} }) => {
    const definition = NODE_DEFINITIONS.get(type);
    return definition?.does === "converse" && (hears?.(definition, config) ?? true) ? id : [];
  });

const written = (event: StreamEvent): string =>
  `${event.type === "done" ? `id: ${event.seq}\n` : ""}event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`;

/** Sends the text of a run's models as server-sent events. */
export class RunStreams {
  private readonly discretion: Discretion;
  private readonly vault: Vault;
  private readonly byRun = new Map<string, Set<() => void>>();
  private readonly nextGlances = new Map<string, Promise<FoundRun | undefined>>();
  private unlisten: (() => void) | undefined;

  constructor(private readonly services: Services) {
    this.discretion = new Discretion(services);
    this.vault = new Vault(services);
  }

  /** It writes to the connection itself, since a thousand web streams would take far more memory and time. */
  reply(exchange: HttpBindings, runId: string, after: number, audience: Audience): Response {
    if (exchange.incoming.method === "HEAD") return new Response(null, { headers: STREAM_HEADERS });
    exchange.outgoing.writeHead(200, STREAM_HEADERS).flushHeaders();
    void this.send(exchange, runId, after, audience);
    return RESPONSE_ALREADY_SENT;
  }

  private async send(exchange: HttpBindings, runId: string, after: number, audience: Audience): Promise<void> {
    const { stopping, log } = this.services;
    const { outgoing } = exchange;
    const alarm = new Wakeup();
    const outlet = new Outlet(outgoing, POOLS[audience.scopes.length > 0 ? "withToken" : "withoutToken"].replies);
    let beatsUnread = 0;
    const heartbeat = setInterval(() => {
      // The outlet stops within an event only while the connection is full, so this never lands inside one.
      if (!outgoing.writableNeedDrain) outgoing.write(":\n\n");
      else if (++beatsUnread > MOST_BEATS_UNREAD) outgoing.destroy();
      alarm.runChanged();
    }, HEARTBEAT_MS);
    outgoing.on("drain", () => {
      beatsUnread = 0;
    });
    const stop = () => {
      alarm.stop();
      outlet.close();
    };
    stopping.addEventListener("abort", stop);
    onceOver(exchange, stop);
    if (stopping.aborted) stop();
    try {
      for await (const events of this.events(runId, after, audience, alarm, outlet)) {
        if (audience.isAdmitted && !(await audience.isAdmitted())) break;
        if (!(await outlet.write(events.map(written).join("")))) return;
      }
    } catch (error) {
      // With no `end`, the reader knows to come again.
      if (!stopping.aborted) log.warn({ err: error, runId }, "A run's stream broke off");
    } finally {
      outlet.close();
      clearInterval(heartbeat);
      stopping.removeEventListener("abort", stop);
      outgoing.end();
    }
  }

  private async *events(
    runId: string,
    after: number,
    audience: Audience,
    alarm: Wakeup,
    outlet: Outlet,
  ): AsyncGenerator<StreamEvent[]> {
    const { read } = this.services.engine;
    const live = this.services.liveTurns.follow(runId, () => alarm.wake());
    const unlisten = this.onChange(runId, () => alarm.runChanged());
    try {
      const follower = new Follower({
        runId,
        after,
        read,
        live: live.turns,
        nodesIn: (file) => nodesHeard(file, audience),
        hideSecrets: (entries) => hideInJournal(entries, { runId, read, vault: this.vault }),
        withRoom: (readText) => outlet.withRoom(readText),
        discretion: await this.discretion.ofText(runId, audience.scopes),
      });
      for (let spokeAt = performance.now(); await alarm.next(); ) {
        const turns = [...live.turns];
        if (alarm.takeRunChanged() || follower.hasNewTurn) {
          const found = await this.glance(runId);
          if (!found) return;
          const { status } = found.run;
          for await (const events of follower.finished(found.run)) {
            spokeAt = performance.now();
            yield events;
          }
          const last = audience.lastEvents?.(found, performance.now() - spokeAt);
          if (last || !isLive(status)) return yield [...(last ?? []), { type: "end", runId, status }];
        }
        const events = follower.unfinished(turns);
        if (events.length > 0) spokeAt = performance.now();
        if (follower.isBehind) alarm.wake();
        yield events;
        // Each look goes through all the run's turns, so the pieces that have arrived together share one.
        if (turns.length > 1 || follower.isBehind) await setImmediate();
      }
    } finally {
      unlisten();
      live.stop();
    }
  }

  /** The readers that a commit wakes share one read, which begins after they have asked. None needs the output. */
  private glance(runId: string): Promise<FoundRun | undefined> {
    const read = async () => {
      await giveWay();
      this.nextGlances.delete(runId);
      const found = await this.services.engine.read.glance(runId);
      return found && { ...found, run: { ...found.run, output: undefined } };
    };
    const next = this.nextGlances.get(runId) ?? read();
    this.nextGlances.set(runId, next);
    return next;
  }

  /** Commits are looked at only while there is a stream. */
  private onChange(runId: string, listener: () => void): () => void {
    this.unlisten ??= this.services.engine.onNotice(({ runs }) => {
      for (const id of runs) for (const tell of this.byRun.get(id) ?? []) tell();
    });
    const listeners = this.byRun.get(runId) ?? new Set();
    this.byRun.set(runId, listeners.add(listener));
    return () => {
      if (listeners.delete(listener) && listeners.size === 0) this.byRun.delete(runId);
      if (this.byRun.size > 0) return;
      this.unlisten?.();
      this.unlisten = undefined;
    };
  }
}

/** Remembers that there is something to look at, however often that is said while the reader is busy. */
class Wakeup {
  private woken = true;
  private changed = true;
  private stopped = false;
  private resolve: (() => void) | undefined;

  wake(): void {
    this.woken = true;
    this.resolve?.();
  }

  runChanged(): void {
    this.changed = true;
    this.wake();
  }

  takeRunChanged(): boolean {
    const { changed } = this;
    this.changed = false;
    return changed;
  }

  stop(): void {
    this.stopped = true;
    this.wake();
  }

  /** False once it is stopped. */
  async next(): Promise<boolean> {
    if (!this.woken) await new Promise<void>((resolve) => (this.resolve = resolve));
    this.woken = this.stopped;
    return !this.stopped;
  }
}
