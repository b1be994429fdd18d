import { firingView, savedView } from "@signalbox/engine";
import { type EmitResult, notFound } from "@signalbox/model";
import { listSignalRows } from "@signalbox/store";
import type { Handlers } from "../http/handler.ts";
import { validTraceparent } from "../http/headers.ts";
import { pageById } from "../http/page.ts";
import type { Services } from "../services.ts";
import { readFiring } from "./read-firing.ts";

export const signalHandlers = ({ engine, store }: Services) =>
  ({
    "POST /api/emit": async ({ body, actor, header, act }) => {
      if (!act.recorded && !Array.isArray(body)) act.target = body.signal;
      const results = await engine
        .recording(act)
        .emit(Array.isArray(body) ? body : [body], actor, validTraceparent(header("traceparent")));
      return Array.isArray(body) ? results : (results[0] as EmitResult);
    },

    "GET /api/firings": async ({ query }) => {
      const { rows, next } = await listSignalRows(store, "firings", query, pageById(query));
      return { firings: rows.map(firingView), next };
    },

    "GET /api/firings/:id": ({ params }) => readFiring(engine, params.id),

    "GET /api/saved-signals": async ({ query }) => {
      const { rows, next } = await listSignalRows(store, "saved", query, pageById(query));
      return { signals: rows.map(savedView), next };
    },

    "GET /api/saved-signals/:id": async ({ params: { id } }) => {
      const saved = await engine.read.savedSignal(id);
      if (!saved) throw notFound("saved signal", id);
      return saved;
    },

    "DELETE /api/saved-signals/:id": ({ params, act }) => engine.recording(act).deleteSaved(params.id),
  }) satisfies Handlers;
