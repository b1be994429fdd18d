import {
  BUILT_IN_SIGNALS,
  Fault,
  type ModelDeclaration,
  modelSchemaFault,
  notFound,
  type SignalDeclaration,
} from "@signalbox/model";
import type { Handlers } from "../http/handler.ts";
import { pageByName } from "../http/page.ts";
import type { Services } from "../services.ts";
import { Usage } from "./usage.ts";

function declared<Declaration>(all: ReadonlyMap<string, Declaration>, what: string, name: string): Declaration {
  const declaration = all.get(name);
  if (!declaration) throw notFound(what, name);
  return declaration;
}

export function declarationHandlers(services: Services) {
  const { engine } = services;
  const read = async (drafts?: boolean) => {
    const catalog = await engine.catalog();
    const usage = await Usage.read(services, catalog, drafts);
    const signal = (name: string, declaration: SignalDeclaration = declared(catalog.signals, "signal", name)) => ({
      name,
      ...declaration,
      builtIn: BUILT_IN_SIGNALS.has(name),
      uses: usage.ofSignal(name),
    });
    const model = (name: string, declaration: ModelDeclaration = declared(catalog.models, "Model", name)) => ({
      name,
      ...declaration,
      ...usage.ofModel(name),
    });
    return { catalog, signal, model };
  };

  return {
    "GET /api/signals": async ({ query }) => {
      const { catalog, signal } = await read(query.drafts);
      const { items, next } = pageByName(catalog.signals.keys(), query, String);
      return { signals: items.map((name) => signal(name)), next };
    },
    "GET /api/signals/:name": async ({ params }) => (await read()).signal(params.name),
    "PUT /api/signals/:name": async ({ params: { name }, body }) => {
      await engine.declareSignal(name, body);
      return (await read()).signal(name, body);
    },
    "DELETE /api/signals/:name": async ({ params: { name } }) => {
      declared((await engine.catalog()).signals, "signal", name);
      await engine.declareSignal(name, null);
    },

    "GET /api/models": async ({ query }) => {
      const { catalog, model } = await read(query.drafts);
      const { items, next } = pageByName(catalog.models.keys(), query, String);
      return { models: items.map((name) => model(name)), next };
    },
    "GET /api/models/:name": async ({ params }) => (await read()).model(params.name),
    "PUT /api/models/:name": async ({ params: { name }, body }) => {
      const fault = modelSchemaFault(name, body);
      if (fault) throw new Fault("invalid-model", fault, 422);
      await engine.declareModel(name, body);
      return (await read()).model(name, body);
    },
    "DELETE /api/models/:name": async ({ params: { name } }) => {
      declared((await engine.catalog()).models, "Model", name);
      await engine.declareModel(name, null);
    },
  } satisfies Handlers;
}
