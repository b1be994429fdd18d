import type { Catalog, WebhookTarget } from "@signalbox/engine";
import { Fault, type JsonObject, measureJson } from "@signalbox/model";
import { HTTP_METHODS, type WebhookConfig, type WebhookResponse } from "@signalbox/nodes";
import { type Context, Hono } from "hono";
import type { Tokens } from "../access/tokens.ts";
import { refuseStrangerIfBusy } from "../http/admission.ts";
import { readBody } from "../http/body.ts";
import type { Env } from "../http/handler.ts";
import { validTraceparent } from "../http/headers.ts";
import { readWithRoom } from "../http/large-replies.ts";
import { POOLS } from "../http/pools.ts";
import type { SecretUse } from "../secrets/secret-use.ts";
import { Vault } from "../secrets/vault.ts";
import type { Services } from "../services.ts";
import { RunStreams } from "../streams/run-streams.ts";
import { Addresses, partsOf } from "./addresses.ts";
import { authenticate } from "./authentication.ts";
import { captureFinder, type WantedSample } from "./captures.ts";
import { Hooks, type ServerValues } from "./hook.ts";
import { dropOwnToken, type Incoming, incomingOf, outputsOf } from "./incoming.ts";
import { admitOrigin, preflightMethod, preflightReply } from "./origins.ts";
import { acknowledgement, handshake, refuseIfEndedBadly, refuseIfNotTaken } from "./outcome.ts";
import { toResponse } from "./response.ts";
import { checkSignature } from "./signatures.ts";
import { asksForStream, CALLER } from "./streaming.ts";

const RESPOND_MILLISECONDS = 30_000;
const pools = POOLS.withoutToken;

/** One request, with what is known of it before its body is read. */
interface Call {
  c: Context<Env>;
  request: Incoming;
  secrets: SecretUse;
  env: JsonObject;
  sample: WantedSample | undefined;
}

/** `/hooks/<path>`: starts a run of the pipeline whose Webhook node has that path. */
export function webhookRoutes(services: Services, tokens: Tokens): Hono<Env> {
  const { engine, log, options } = services;
  const vault = new Vault(services);
  const findCapture = captureFinder(services);
  const hooks = new Hooks(engine.read);
  const addresses = new Addresses();
  const streams = new RunStreams(services);

  function nobodyListens(catalog: Catalog, method: string, parts: string[]): Fault {
    const allow = HTTP_METHODS.filter((other) => addresses.find(catalog, other, parts)).join(", ");
    if (allow === "") return new Fault("not-found", "No published pipeline listens at this path.", 404);
    return new Fault("method-not-allowed", `This webhook takes ${allow}, and not ${method}.`, 405, { allow });
  }

  /** The caller may be anybody, so what is wrong with the node goes to the log alone. */
  function evaluated<Value>(
    { secrets, env }: Call,
    { pipeline, node }: WebhookTarget,
    evaluate: (values: ServerValues) => Value,
  ): Value {
    try {
      return secrets.fill((filled) => evaluate({ secrets: filled, env }));
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      log.warn({ pipeline, node }, `A webhook request was refused: ${secrets.maskText(error.message)}`);
      throw new Fault(error.code, "The Webhook node could not handle this request. The server's log says why.", 500);
    }
  }

  /** The request as outputs, as they came. */
  async function read({ request }: Call, bytes: Buffer, config: WantedSample["config"]): Promise<JsonObject> {
    await dropOwnToken(request, tokens);
    return outputsOf(request, bytes, config);
  }

  /** The same as they may be kept, which they are if a sample is wanted. */
  async function kept({ secrets, sample }: Call, received: JsonObject): Promise<JsonObject> {
    const outputs = secrets.maskRequest(received);
    await sample?.keep(outputs);
    return outputs;
  }

  /** Gives the id of the run, or the reply if none is needed. Nothing of the body is held once it returns. */
  async function start(call: Call, target: WebhookTarget, config: WebhookConfig): Promise<string | WebhookResponse> {
    const { c, request } = call;
    const { verify, auth } = config;
    if (auth) authenticate(auth, request);
    const { bytes, sent, release } = await readBody(c.env, pools);
    if (verify) {
      const url = options.publicUrl + c.env.incoming.url;
      checkSignature(verify, { url, headers: request.headers, bodies: bytes === sent ? [bytes] : [bytes, sent] });
    }
    const hook = await hooks.get(target);
    const received = await read(call, bytes, config);
    if (!evaluated(call, target, (values) => hook.accepts(received, values))) {
      throw new Fault("unauthorized", "The request does not meet this webhook's condition.", 401);
    }
    const outputs = await kept(call, received);
    const reply = handshake(received.payload, verify?.preset);
    if (reply) return reply;

    const { pipeline, version, node } = target;
    const run = await engine.startRun({
      pipeline,
      by: { kind: "webhook", name: config.path },
      trigger: { node, version, outputs },
      idempotencyKey: evaluated(call, target, (values) => hook.dedupeKey(received, values)),
      traceparent: validTraceparent(request.headers.traceparent),
    });
    release();
    refuseIfNotTaken(run);
    return run.runId;
  }

  /** What a Respond node says in time, if one does. */
  async function responseOf(c: Context<Env>, runId: string): Promise<WebhookResponse | undefined> {
    const read = async () => {
      const found = await engine.awaitRun(runId, "responded", RESPOND_MILLISECONDS, c.req.raw.signal);
      if (found && !found.response) refuseIfEndedBadly(found.run);
      return found?.response;
    };
    return readWithRoom(c.env, pools, read, (response) => measureJson(response?.body ?? null).size);
  }

  return new Hono<Env>().all("/:path{.+}", async (c) => {
    refuseStrangerIfBusy(services);
    const { method } = c.req;
    const url = new URL(c.req.url);
    const parts = partsOf(url.pathname);
    const [catalog, secrets, sample] = await Promise.all([engine.catalog(), vault.open(), findCapture(method, parts)]);
    const call: Call = { c, request: incomingOf(c, url, parts), secrets, env: catalog.envValues, sample };
    const configOf = async (target: WebhookTarget) => {
      const hook = await hooks.get(target);
      const config = evaluated(call, target, (values) => hook.config(values));
      if (config.allowOrigins) admitOrigin(c, config.allowOrigins);
      return { config, hook };
    };

    const asked = preflightMethod(c);
    const askedOf = asked && addresses.find(catalog, asked, parts);
    if (askedOf && (await configOf(askedOf)).config.allowOrigins) return preflightReply(c, asked);

    const target = addresses.find(catalog, method, parts);
    if (!target) {
      if (!sample) throw nobodyListens(catalog, method, parts);
      await kept(call, await read(call, (await readBody(c.env, pools)).bytes, sample.config));
      return c.json({ captured: true }, 202);
    }

    const { config, hook } = await configOf(target);
    const started = await start(call, target, config);
    if (typeof started !== "string") return toResponse(started, c.env);
    if (hook.streams && asksForStream(c)) return streams.reply(c.env, started, 0, CALLER);
    const response = hook.responds ? await responseOf(c, started) : undefined;
    return toResponse(response ?? acknowledgement(started, config.verify?.preset), c.env);
  });
}
