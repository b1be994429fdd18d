import type { Catalog } from "@signalbox/engine";
import { Fault } from "@signalbox/model";
import { HTTP_METHODS } from "@signalbox/nodes";
import { Hono } from "hono";
import type { Tokens } from "../access/tokens.ts";
import { refuseIfBusy } from "../http/admission.ts";
import type { Env } from "../http/handler.ts";
import { validTraceparent } from "../http/headers.ts";
import { Vault } from "../secrets/vault.ts";
import type { Services } from "../services.ts";
import { captureFinder } from "./captures.ts";
import { Hooks } from "./hook.ts";
import { outputsOf, readIncoming } from "./incoming.ts";
import { toResponse } from "./response.ts";
import { checkSignature } from "./signatures.ts";

const RESPOND_MILLISECONDS = 30_000;

function nobodyListens(catalog: Catalog, method: string, path: string): Fault {
  const allow = HTTP_METHODS.filter((other) => catalog.webhook(other, path)).join(", ");
  if (allow === "") return new Fault("not-found", "No published pipeline listens at this path.", 404);
  return new Fault("method-not-allowed", `This webhook takes ${allow}, and not ${method}.`, 405, { allow });
}

/** `/hooks/<path>`: starts a run of the pipeline whose Webhook node has that path. */
export function webhookRoutes(services: Services, tokens: Tokens): Hono<Env> {
  const { engine, log } = services;
  const vault = new Vault(services);
  const findCapture = captureFinder(services);
  const hooks = new Hooks(engine.read);

  return new Hono<Env>().all("/:path{.+}", async (c) => {
    refuseIfBusy(services);
    const { method } = c.req;
    const path = c.req.param("path");
    const [catalog, secrets, capture] = await Promise.all([engine.catalog(), vault.open(), findCapture(method, path)]);
    const target = catalog.webhook(method, path);
    if (!target && !capture) throw nobodyListens(catalog, method, path);
    const request = await readIncoming(c, tokens);
    if (!target) {
      await capture?.(secrets.maskRequest(await outputsOf(request)));
      return c.json({ captured: true }, 202);
    }

    const { pipeline, version, node } = target;
    const hook = await hooks.get(target);
    /** The caller may be anybody, so what is wrong with the node goes to the log alone. */
    const configured = <Value>(evaluate: (values: Record<string, string>) => Value): Value => {
      try {
        return secrets.fill(evaluate);
      } catch (error) {
        if (!(error instanceof Fault)) throw error;
        log.warn({ pipeline, node }, `A webhook request was refused: ${secrets.maskText(error.message)}`);
        throw new Fault(error.code, "The Webhook node could not handle this request. The server's log says why.", 500);
      }
    };
    const { verify } = configured((values) => hook.config(values));
    if (verify) checkSignature(verify, request.headers, request.body);

    const received = await outputsOf(request);
    const idempotencyKey = configured((values) => hook.dedupeKey(received, values));
    const outputs = secrets.maskRequest(received);
    await capture?.(outputs);
    const { runId } = await engine.startRun({
      pipeline,
      by: { kind: "webhook", name: path },
      trigger: { node, version, outputs },
      idempotencyKey,
      traceparent: validTraceparent(request.headers.traceparent),
    });
    if (hook.responds) {
      const awaited = await engine.awaitRun(runId, "responded", RESPOND_MILLISECONDS, c.req.raw.signal);
      if (awaited?.response) return toResponse(awaited.response);
    }
    return c.json({ runId }, 202);
  });
}
