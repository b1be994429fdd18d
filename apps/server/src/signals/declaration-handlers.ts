import type { Catalog } from "@signalbox/engine";
import { BUILT_IN_SIGNALS, type ModelDeclaration, notFound, type SignalDeclaration } from "@signalbox/model";
import type { Caller, Handlers } from "../http/handler.ts";
import { expectedRevision } from "../http/headers.ts";
import { pageByName } from "../http/page.ts";
import type { Publisher } from "../publishing/publisher.ts";
import type { Services } from "../services.ts";
import { type Expected, requireUnchanged, revisionOf } from "./revisions.ts";
import { Usage } from "./usage.ts";

function declared<Declaration>(all: ReadonlyMap<string, Declaration>, what: string, name: string): Declaration {
  const declaration = all.get(name);
  if (!declaration) throw notFound(what, name);
  return declaration;
}

function expectedBy(ifMatch: string | undefined, ifNoneMatch?: string): Expected | undefined {
  if (ifNoneMatch === "*") return "new";
  return ifMatch === undefined ? undefined : (expectedRevision(ifMatch) ?? "declared");
}

const ifAny = <Item>(breaks: Item[]) => (breaks.length > 0 ? { breaks } : undefined);

export function declarationHandlers(services: Services, publisher: Publisher) {
  const { engine } = services;
  // These say what breaks and do not refuse, since a signal may have to change before its pipelines can.
  async function changeSignal(
    name: string,
    signal: SignalDeclaration | null,
    by: Caller["actor"],
    expected?: Expected,
  ) {
    const check = ({ signals }: Catalog) => requireUnchanged("signal", name, signals.get(name), expected);
    return (await publisher.change({ signals: new Map([[name, signal]]), check }, { by, force: true })).breaks;
  }
  async function changeModel(name: string, model: ModelDeclaration | null, by: Caller["actor"], expected?: Expected) {
    const check = ({ models }: Catalog) => requireUnchanged("Model", name, models.get(name), expected);
    return (await publisher.change({ models: new Map([[name, model]]), check }, { by, force: true })).breaks;
  }
  const read = async (drafts?: boolean) => {
    const catalog = await engine.catalog();
    const usage = await Usage.read(services, catalog, drafts);
    const signal = (name: string, declaration: SignalDeclaration = declared(catalog.signals, "signal", name)) => ({
      name,
      ...declaration,
      revision: revisionOf(declaration),
      builtIn: BUILT_IN_SIGNALS.has(name),
      uses: usage.ofSignal(name),
    });
    const model = (name: string, declaration: ModelDeclaration = declared(catalog.models, "Model", name)) => ({
      name,
      ...declaration,
      revision: revisionOf(declaration),
      ...usage.ofModel(name),
    });
    return { catalog, signal, model };
  };

  return {
    "GET /api/signals": async ({ query }) => {
      const { catalog, signal } = await read(query.drafts);
      const { items, next } = pageByName(catalog.signals.keys(), query, String, (name) => catalog.signals.get(name));
      return { signals: items.map((name) => signal(name)), next };
    },
    "GET /api/signals/:name": async ({ params }) => (await read()).signal(params.name),
    "PUT /api/signals/:name": async ({ params: { name }, body, header, actor }) => {
      const breaks = await changeSignal(name, body, actor, expectedBy(header("if-match"), header("if-none-match")));
      return { ...(await read()).signal(name, body), breaks };
    },
    "DELETE /api/signals/:name": async ({ params: { name }, header, actor }) =>
      ifAny(await changeSignal(name, null, actor, expectedBy(header("if-match")))),

    "GET /api/models": async ({ query }) => {
      const { catalog, model } = await read(query.drafts);
      const { items, next } = pageByName(catalog.models.keys(), query, String, (name) => catalog.models.get(name));
      return { models: items.map((name) => model(name)), next };
    },
    "GET /api/models/:name": async ({ params }) => (await read()).model(params.name),
    "PUT /api/models/:name": async ({ params: { name }, body, header, actor }) => {
      const breaks = await changeModel(name, body, actor, expectedBy(header("if-match"), header("if-none-match")));
      return { ...(await read()).model(name, body), breaks };
    },
    "DELETE /api/models/:name": async ({ params: { name }, header, actor }) =>
      ifAny(await changeModel(name, null, actor, expectedBy(header("if-match")))),
  } satisfies Handlers;
}
