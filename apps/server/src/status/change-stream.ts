import type { Notice, TableName } from "@signalbox/engine";
import { CHANGE_KINDS, type Change, type ChangeKind, ROUTES } from "@signalbox/model/api";
import { SSEStreamingApi } from "hono/streaming";
import type { Gate } from "../access/gate.ts";
import type { Exchange } from "../http/exchange.ts";
import { STREAM_HEADERS } from "../http/headers.ts";
import type { Services } from "../services.ts";

const PAUSE_MS = 250;
/** Within the minute after which proxies commonly close a silent connection. */
const HEARTBEAT_MS = 20_000;
const LISTED_RUNS = 200;

/** What has changed since one listener was last told. It stays small however slowly the listener reads. */
class PendingChange {
  private kinds = new Set<ChangeKind | TableName>(CHANGE_KINDS);
  private runs: Set<string> | null = null;

  add({ tables, runs }: Notice): void {
    for (const table of tables) this.kinds.add(table);
    if (runs.length > 0) this.kinds.add("runs");
    if (this.runs && this.runs.size + runs.length <= LISTED_RUNS) for (const run of runs) this.runs.add(run);
    else this.runs = null;
  }

  take(): Change | undefined {
    const change = { kinds: CHANGE_KINDS.filter((kind) => this.kinds.has(kind)), runs: this.runs && [...this.runs] };
    this.kinds = new Set();
    this.runs = new Set();
    return change.kinds.length > 0 ? change : undefined;
  }
}

export function streamChanges(exchange: Exchange, services: Services, gate: Gate): Response {
  if (exchange.incoming.method === "HEAD") return new Response(null, { headers: STREAM_HEADERS });
  const { readable, writable } = new TransformStream();
  const stream = new SSEStreamingApi(writable, readable);
  void send(stream, services, () => gate.stillAdmits(exchange, ROUTES["GET /api/events"]));
  return new Response(stream.responseReadable, { headers: STREAM_HEADERS });
}

async function send(stream: SSEStreamingApi, { engine, stopping }: Services, isAdmitted: () => Promise<boolean>) {
  const pending = new PendingChange();
  let wake = () => {};
  const unsubscribe = engine.onNotice((notice) => {
    pending.add(notice);
    wake();
  });
  const end = () => stream.abort();
  stopping.addEventListener("abort", end);
  stream.onAbort(() => wake());
  const heartbeat = setInterval(() => void stream.write(":\n\n"), HEARTBEAT_MS);
  try {
    while (!stream.aborted && !stopping.aborted) {
      const change = pending.take();
      if (!change) await new Promise<void>((resolve) => (wake = resolve));
      else if (!(await isAdmitted())) break;
      else await Promise.all([stream.writeSSE({ data: JSON.stringify(change) }), stream.sleep(PAUSE_MS)]);
    }
  } finally {
    clearInterval(heartbeat);
    stopping.removeEventListener("abort", end);
    unsubscribe();
    await stream.close();
  }
}
