import { hash } from "node:crypto";
import { Fault, isCredentialName, notFound } from "@signalbox/model";
import {
  type Connector,
  type ConnectorChange,
  type ConnectorOutcome,
  connectorChangeSchema,
} from "@signalbox/model/api";
import { checkShape } from "@signalbox/model/file";
import { AddressGuard, loadDownload } from "@signalbox/nodes/server";
import pLimit from "p-limit";
import { isStale } from "../documents.ts";
import type { ApiRequest, Handlers } from "../http/handler.ts";
import { expectedRevision } from "../http/headers.ts";
import { hasRoomFor, replyWith, SMALL_REPLY } from "../http/large-replies.ts";
import { numberCursor, pageByName } from "../http/page.ts";
import { POOLS } from "../http/pools.ts";
import { overloaded } from "../http/problem.ts";
import type { Services } from "../services.ts";
import type { ConnectorRecord, OperationList } from "./connectors.ts";
import type { PackedDocument } from "./pack.ts";
import { readAside } from "./read-aside.ts";
import { authAfter, withCredentialsHidden } from "./settings.ts";
import { breaksWith, pipelinesInNeed, publishedUses } from "./uses.ts";

type Change = ConnectorChange & { packed?: PackedDocument };

/** The body can be large, so even its JSON is read aside. */
export async function readConnectorChange(bytes: Buffer): Promise<Change> {
  const { body, packed } = await readAside({ body: bytes });
  return { ...checkShape(connectorChangeSchema, body, "The body"), packed };
}

function changesBetween(before: OperationList, after: OperationList): ConnectorOutcome["changes"] {
  const ids = [...after.keys()];
  return {
    added: ids.filter((id) => !before.has(id)),
    changed: ids.filter((id) => before.has(id) && before.get(id)?.digest !== after.get(id)?.digest),
    removed: [...before.keys()].filter((id) => !after.has(id)),
  };
}

/** A document's relative base URL depends on where it came from. */
function recordOf(name: string, { facts, parts }: PackedDocument, url: string | undefined) {
  const isShown = url && ![...new URL(url).searchParams.keys()].some(isCredentialName);
  const edition = hash("sha256", JSON.stringify([name, facts.digest, parts]));
  return { name, ...facts, edition, parts: parts.length, url: isShown ? url : undefined };
}

export function connectorHandlers(services: Services) {
  const { connectors, options } = services;
  /** A document counts among the replies only once it is unpacked, so those that are asked for take turns. */
  const inTurn = pLimit(1);

  async function fetched(url: string): Promise<PackedDocument | undefined> {
    const source = await (await loadDownload()).download(url, new AddressGuard(options.allowHosts));
    return (await readAside({ source, url })).packed;
  }

  function viewOf(record: ConnectorRecord, revision: number): Connector {
    const { edition: _edition, parts: _parts, auth: sealed, ...shown } = record;
    const auth = connectors.authOf(record);
    return { ...shown, auth: auth && withCredentialsHidden(auth), authOrigin: sealed?.origin, revision };
  }

  async function existing(name: string) {
    const stored = await connectors.get(name);
    if (!stored) throw notFound("connector", name);
    return stored;
  }
  const reading = <Result>(name: string, read: (record: ConnectorRecord) => Promise<Result>) =>
    connectors.steadily(async () => read((await existing(name)).value));

  async function put(request: ApiRequest<"PUT /api/connectors/:name">, packed: PackedDocument | undefined) {
    const { params, body, query, header, actor } = request;
    const { name } = params;
    const before = await connectors.get(name);
    const revision = before?.revision ?? 0;
    if ((expectedRevision(header("if-match")) ?? revision) !== revision) {
      const cause =
        header("if-match") === '"0"'
          ? `There is already a connector "${name}".`
          : `The connector "${name}" has changed since it was read.`;
      throw new Fault("stale", cause, 412, { revision });
    }
    const described = packed ? recordOf(name, packed, body.url) : before?.value;
    if (!described)
      throw new Fault(
        "invalid-field",
        `There is no connector "${name}" yet, so the body needs a \`document\` or a \`url\`.`,
        400,
      );
    // A document that was fetched may name its base URL only relative to itself, which a file cannot.
    const baseSoFar = before?.value.baseUrl ?? (described.server ? undefined : before?.value.server);
    const baseUrl = body.baseUrl === undefined ? baseSoFar : body.baseUrl?.replace(/\/+$/, "");
    const record: ConnectorRecord = {
      ...described,
      baseUrl,
      auth: before?.value.auth,
      updatedAt: new Date().toISOString(),
    };
    record.auth = authAfter(connectors, record, body);

    const edition = connectors.edition(record, packed);
    const changes = changesBetween(
      before ? await connectors.edition(before.value).list() : new Map(),
      await edition.list(),
    );
    const breaks = packed ? await breaksWith(services, name, edition) : [];
    const details = { document: packed !== undefined, origin: record.auth?.origin ?? null };
    const act = { by: actor, action: "set-connector", target: name, details };
    const written = query.dryRun ? revision : await connectors.write(name, before, { record, packed }, act);
    return { ...viewOf(record, written), changes, breaks };
  }

  return {
    "GET /api/connectors": async ({ query }) => {
      const { items, next } = pageByName(await connectors.all(), query, ({ value }) => value.name);
      return { connectors: items.map(({ value, revision }) => viewOf(value, revision)), next };
    },

    "GET /api/connectors/:name": async ({ params: { name } }) => {
      const { value, revision } = await existing(name);
      return { ...viewOf(value, revision), uses: await publishedUses(services, name) };
    },

    "PUT /api/connectors/:name": async (request) => {
      const { url, packed: given }: Change = request.body;
      const packed = url ? await fetched(url) : given;
      for (;;) {
        try {
          return await connectors.steadily(() => put(request, packed));
        } catch (error) {
          // Another change came first, and this one is made on top of it.
          if (!isStale(error) || request.header("if-match") !== undefined) throw error;
        }
      }
    },

    "DELETE /api/connectors/:name": async ({ params: { name }, query, act }) => {
      const stored = await existing(name);
      const [first, ...others] = query.force ? [] : await pipelinesInNeed(services, name);
      if (first) {
        const who = `The pipeline "${first}"${others.length > 0 ? ` and ${others.length} more use` : " uses"}`;
        throw new Fault("connector-in-use", `${who} the connector "${name}". Its calls would fail.`, 409);
      }
      await connectors.write(name, stored, undefined, act);
    },

    "GET /api/connectors/:name/document": ({ params: { name }, exchange }) =>
      inTurn(async () => {
        const bytes = await reading(name, (record) => connectors.text(record));
        if (bytes.length > SMALL_REPLY && !hasRoomFor(bytes, POOLS.withToken)) throw overloaded();
        const headers = { "content-type": "text/plain; charset=utf-8", "x-content-type-options": "nosniff" };
        return replyWith(bytes, { status: 200, headers }, exchange, POOLS.withToken);
      }),

    "GET /api/connectors/:name/operations": async ({ params: { name }, query }) => {
      const all = [...(await reading(name, (record) => connectors.edition(record).list())).values()];
      const from = numberCursor(query) ?? 0;
      const operations = all.slice(from, from + query.limit).map(({ digest: _digest, part: _part, ...shown }) => shown);
      return { operations, next: from + query.limit < all.length ? `${from + query.limit}` : null };
    },

    "GET /api/connectors/:name/operations/:operation": async ({ params: { name, operation: id } }) => {
      const operation = await reading(name, (record) => connectors.edition(record).operation(id));
      if (!operation) throw notFound("operation", id);
      return operation;
    },
  } satisfies Handlers;
}
