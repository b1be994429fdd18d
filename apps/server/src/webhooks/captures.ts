import { indexKey } from "@signalbox/engine";
import { Fault, type JsonObject, MILLISECONDS_IN, notFound } from "@signalbox/model";
import type { Capture } from "@signalbox/model/api";
import { NODE_DEFINITIONS, triggersOf } from "@signalbox/nodes";
import { cachedReader } from "../access/document-cache.ts";
import { type Documents, isStale } from "../documents.ts";
import type { Handlers } from "../http/handler.ts";
import { readDraft } from "../pipelines/drafts.ts";
import type { Services } from "../services.ts";

const LISTEN_MILLISECONDS = 10 * MILLISECONDS_IN.minutes;

// Both are documents, because the request may come to another instance than the editor's.
const PREFIX = "capture/";
/** There for as long as an address awaits its sample. It is small, since each webhook request looks for it. */
const listenerId = (method: string, path: string) => `${PREFIX}listener/${indexKey(`${method} ${path}`)}`;
const sampleId = (pipeline: string, node: string) => `${PREFIX}sample/${indexKey(`${pipeline} ${node}`)}`;

interface Listener {
  sampleId: string;
  url: string;
  expiresAt: string;
}

const hasExpired = ({ expiresAt }: { expiresAt: string }) => Date.parse(expiresAt) <= Date.now();

/** Of several requests, the first is the sample. */
async function keepSample(documents: Documents, id: string, outputs: JsonObject): Promise<void> {
  const listener = await documents.get<Listener>(id);
  if (!listener) return;
  const { sampleId, ...capture } = listener.value;
  const writes = [
    { id, value: null, ifRevision: listener.revision },
    { id: sampleId, value: { ...capture, outputs } },
  ];
  await documents.write(writes).catch((error) => {
    if (!isStale(error)) throw error;
  });
}

/** Its result looks at an address and, if a sample is wanted there, gives the function that keeps one. */
export function captureFinder(services: Services) {
  const readListener = cachedReader<Listener>(services);
  return async (method: string, path: string) => {
    const id = listenerId(method, path);
    const listener = await readListener(id);
    if (!listener || hasExpired(listener)) return undefined;
    return (outputs: JsonObject) => keepSample(services.documents, id, outputs);
  };
}

export const captureHandlers = ({ documents, engine, options }: Services) =>
  ({
    "POST /api/pipelines/:id/captures/:node": async ({ params }) => {
      const { file } = await readDraft(documents, params.id);
      const hook = triggersOf(file, "webhook", NODE_DEFINITIONS).find(({ node }) => node.id === params.node);
      if (!hook) throw notFound("Webhook node", params.node);
      const { method, path } = hook.trigger.address(hook.node.config ?? {});
      const owner = (await engine.catalog()).webhook(method, path)?.pipeline ?? params.id;
      if (owner !== params.id) {
        throw new Fault(
          "webhook-path-taken",
          `The pipeline "${owner}" listens at /hooks/${path}. Choose another path.`,
        );
      }

      const url = `${options.publicUrl}/hooks/${path}`;
      const capture = { url, expiresAt: new Date(Date.now() + LISTEN_MILLISECONDS).toISOString(), outputs: null };
      const listener = { sampleId: sampleId(params.id, params.node), url, expiresAt: capture.expiresAt };
      const writes = new Map<string, JsonObject | null>();
      for (const { id, value } of await documents.list<Listener>(PREFIX)) {
        if (hasExpired(value) || value.sampleId === listener.sampleId) writes.set(id, null);
      }
      writes.set(listenerId(method, path), listener).set(listener.sampleId, capture);
      await documents.write([...writes].map(([id, value]) => ({ id, value })));
      return capture;
    },

    "GET /api/pipelines/:id/captures/:node": async ({ params }) => {
      const capture = await documents.get<Capture>(sampleId(params.id, params.node));
      if (!capture) throw notFound("capture for the node", params.node);
      return capture.value;
    },
  }) satisfies Handlers;
