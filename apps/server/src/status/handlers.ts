import { Fault } from "@signalbox/model";
import type { Gate } from "../access/gate.ts";
import type { Handlers } from "../http/handler.ts";
import { shuttingDown } from "../http/problem.ts";
import type { Services } from "../services.ts";
import { streamChanges } from "./change-stream.ts";
import type { RequestCounts } from "./request-counts.ts";

export function statusHandlers(services: Services, gate: Gate, counts: RequestCounts) {
  const { store, documents, stopping } = services;
  let probe: Promise<unknown> | undefined;
  // A store finds out that it is well again by writing, and an instance that is out of rotation has nothing to write.
  const probeByWriting = () => {
    probe ??= documents
      .write([{ id: "server/probe", value: Date.now() }])
      .catch(() => {})
      .finally(() => (probe = undefined));
  };

  return {
    "GET /api/health": async () => {
      if (stopping.aborted) throw shuttingDown();
      if (await store.healthy()) return { status: "ok", paused: services.options.paused };
      probeByWriting();
      throw new Fault("store-unavailable", "The database cannot be reached or written.", 503);
    },
    "GET /api/events": ({ exchange }) => streamChanges(exchange, services, gate),
    "GET /api/metrics": async () => (await import("./metrics.ts")).metricsReply(services, counts),
  } satisfies Handlers;
}
