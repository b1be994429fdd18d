import { createHash } from "node:crypto";
import {
  BUILT_IN_SIGNALS,
  Fault,
  type ModelDeclaration,
  modelSchemaFault,
  notFound,
  type SignalDeclaration,
} from "@signalbox/model";
import type { Handlers } from "../http/handler.ts";
import { expectedRevision } from "../http/headers.ts";
import { pageByName } from "../http/page.ts";
import type { Services } from "../services.ts";
import { Usage } from "./usage.ts";

function declared<Declaration>(all: ReadonlyMap<string, Declaration>, what: string, name: string): Declaration {
  const declaration = all.get(name);
  if (!declaration) throw notFound(what, name);
  return declaration;
}

/** It comes from the declaration itself, so it is right whether a form, a publish or a restore has made that. */
const revisionOf = (declaration: object): number =>
  1 + createHash("sha256").update(JSON.stringify(declaration)).digest().readUIntBE(0, 6);

/** Gives a check that refuses a change unless the declaration is still the one that the request's headers expect. */
const unchanged =
  (what: string, name: string, ifMatch: string | undefined, ifNoneMatch?: string) =>
  (current: object | null | undefined): void => {
    if (ifNoneMatch === "*" && current) throw new Fault("already-exists", `There is already a ${what} "${name}".`, 412);
    if (ifMatch === undefined) return;
    const expected = expectedRevision(ifMatch);
    if (expected === undefined ? current : expected === (current ? revisionOf(current) : 0)) return;
    throw new Fault(
      "stale",
      `The ${what} "${name}" has changed since it was read. Read it again, and repeat the change.`,
      412,
    );
  };

export function declarationHandlers(services: Services) {
  const { engine } = services;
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
      const { items, next } = pageByName(catalog.signals.keys(), query, String);
      return { signals: items.map((name) => signal(name)), next };
    },
    "GET /api/signals/:name": async ({ params }) => (await read()).signal(params.name),
    "PUT /api/signals/:name": async ({ params: { name }, body, header }) => {
      await engine.declareSignal(name, body, unchanged("signal", name, header("if-match"), header("if-none-match")));
      return (await read()).signal(name, body);
    },
    "DELETE /api/signals/:name": async ({ params: { name }, header }) => {
      await engine.declareSignal(name, null, unchanged("signal", name, header("if-match")));
    },

    "GET /api/models": async ({ query }) => {
      const { catalog, model } = await read(query.drafts);
      const { items, next } = pageByName(catalog.models.keys(), query, String);
      return { models: items.map((name) => model(name)), next };
    },
    "GET /api/models/:name": async ({ params }) => (await read()).model(params.name),
    "PUT /api/models/:name": async ({ params: { name }, body, header }) => {
      const fault = modelSchemaFault(name, body);
      if (fault) throw new Fault("invalid-model", fault, 422);
      await engine.declareModel(name, body, unchanged("Model", name, header("if-match"), header("if-none-match")));
      return (await read()).model(name, body);
    },
    "DELETE /api/models/:name": async ({ params: { name }, header }) => {
      await engine.declareModel(name, null, unchanged("Model", name, header("if-match")));
    },
  } satisfies Handlers;
}
