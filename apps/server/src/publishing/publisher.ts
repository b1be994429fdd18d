/*
 * Every change to what is published or declared is planned here. The checks can take long, so they run between other
 * requests and not in a batch. The commit holds only if the catalog is still the one that they saw; else they run again.
 */

import { setImmediate } from "node:timers/promises";
import {
  type Catalog,
  type CatalogChange,
  declaredAfter,
  entriesAfter,
  refuseFaultyDeclarations,
  refuseTakenPaths,
  withDeclarationsOf,
} from "@signalbox/engine";
import {
  type Act,
  type Actor,
  Fault,
  modelSchemaFault,
  type Operations,
  overlaid,
  type PipelineFile,
  type Problem,
} from "@signalbox/model";
import { type Break, describeBreak, type PublishResult } from "@signalbox/model/api";
import { checkPipeline, declarationsWith, NODE_DEFINITIONS, refuseProblems, withOperations } from "@signalbox/nodes";
import pLimit from "p-limit";
import type { DeclaredConnectors } from "../connectors/connectors.ts";
import { type DocumentWrite, toStoredWrite } from "../documents.ts";
import { McpServers } from "../mcp-servers/mcp-servers.ts";
import { factsOf, keptOperations, mcpToolsDigest, publishedFacts } from "../pipelines/file-facts.ts";
import type { Services } from "../services.ts";
import { BreakFinder } from "./breaks.ts";

export interface Wish extends Pick<CatalogChange, "signals" | "models"> {
  /** One that is the same as its published version makes no new one. */
  publish?: ReadonlyMap<string, PipelineFile>;
  archive?: string[];
  /** They count in place of those of their connectors. */
  operations?: Operations;
  documents?: DocumentWrite[];
  /** Refuses, by throwing a Fault, unless the catalog is as the caller expects. */
  check?(catalog: Catalog): void;
}

interface Options {
  by: Actor;
  /** Makes the change even if it breaks others. */
  force?: boolean;
  /** Changes nothing, and says what would break. */
  dryRun?: boolean;
}

const CATALOG_CHANGED = new Fault("stale", "What is published or declared has changed meanwhile.", 412);

function refuseBreaks(breaks: Break[]): void {
  const [first] = breaks;
  if (!first) return;
  const more = breaks.length > 1 ? ` (and ${breaks.length - 1} more)` : "";
  const message = `This would break ${describeBreak(first)}${more}`;
  throw new Fault("breaks-others", message, 422, { problems: breaks });
}

/** The audit log has each part of a change under its own name, as if it had been made alone. */
function actsOf(wish: Wish, { files, archived }: CatalogChange, { pipelines }: PublishResult, by: Actor): Act[] {
  const declared = (kind: string, all: ReadonlyMap<string, object | null> = new Map()) =>
    [...all].map(([target, item]) => ({ by, action: `${item ? "declare" : "delete"}-${kind}`, target }));
  return [
    ...declared("model", wish.models),
    ...declared("signal", wish.signals),
    ...pipelines.flatMap(({ id, version }) =>
      files?.has(id) ? { by, action: "publish", target: id, details: { version } } : [],
    ),
    ...[...(archived ?? [])].map(([target, isOn]) => ({ by, action: isOn ? "archive" : "unarchive", target })),
  ];
}

export class Publisher {
  private readonly breaks: BreakFinder;
  private readonly mcpServers: McpServers;
  /** One change at a time, or those of one instance would keep undoing each other's checks. */
  private readonly inTurn = pLimit(1);

  constructor(private readonly services: Services) {
    this.breaks = new BreakFinder(services);
    this.mcpServers = new McpServers(services);
  }

  async change(asked: Wish, options: Options): Promise<PublishResult> {
    // Before its turn, so that a slow server holds up nobody else's change.
    const wish = { ...asked, publish: asked.publish && (await this.mcpServers.fixAll(asked.publish)) };
    if (options.dryRun) return (await this.plan(wish, await this.services.engine.catalog())).result;
    return this.inTurn(() => this.commit(wish, options));
  }

  private async commit(wish: Wish, { by, force }: Options): Promise<PublishResult> {
    const { engine } = this.services;
    const documents = (wish.documents ?? []).map(toStoredWrite);
    for (;;) {
      const catalog = await engine.catalog();
      const { revision } = catalog;
      const { change, result } = await this.plan(wish, catalog);
      if (!force) refuseBreaks(result.breaks);
      const check = (current: Catalog) => {
        if (current.revision !== revision) throw CATALOG_CHANGED;
      };
      try {
        await engine.applyChange(change, { by, documents, acts: actsOf(wish, change, result, by), check });
        return result;
      } catch (error) {
        if (error !== CATALOG_CHANGED) throw error;
      }
    }
  }

  private async plan(wish: Wish, catalog: Catalog): Promise<{ change: CatalogChange; result: PublishResult }> {
    const { signals, models, publish = new Map<string, PipelineFile>(), archive = [] } = wish;
    for (const [name, model] of models ?? []) {
      const fault = model && modelSchemaFault(name, model);
      if (fault) throw new Fault("invalid-model", fault, 422);
    }
    refuseFaultyDeclarations(catalog, wish);
    wish.check?.(catalog);

    const files = new Map<string, PipelineFile>();
    const archived = new Map(archive.map((id) => [id, true]));
    const declared = await this.services.connectors.declaredFor(publish.values());
    if (wish.operations) declared.operations = { ...declared.operations, ...wish.operations };
    for (const [id, draft] of publish) {
      const file = withOperations(draft, declared, NODE_DEFINITIONS);
      const entry = catalog.pipelines.get(id);
      const published = await publishedFacts(this.services.engine, entry);
      const keepsOthers =
        published?.mcpTools !== mcpToolsDigest(file) ||
        JSON.stringify(published?.operations) !== JSON.stringify(keptOperations(file));
      if (published?.digest !== factsOf(file).digest || keepsOthers) files.set(id, file);
      else if (entry?.archived) archived.set(id, false);
      if (publish.size > 1) await setImmediate();
    }
    await refuseUnsound(catalog, { signals, models, files, archived }, declared);

    const change = withDeclarationsOf(
      [...publish.values()],
      { signals, models, files, archived },
      catalog,
      NODE_DEFINITIONS,
    );
    const entries = entriesAfter(catalog, change, NODE_DEFINITIONS);
    refuseTakenPaths(catalog, entries);
    const after = { ...declaredAfter(catalog, change), published: overlaid(catalog.pipelines, entries) };
    const pipelines = [...publish.keys()].map((id) => ({ id, version: after.published.get(id)?.version ?? 0 }));
    return { change, result: { pipelines, breaks: await this.breaks.find(catalog, { change, after, entries }) } };
  }
}

/** Checks the files together, against the catalog as the change leaves it. */
async function refuseUnsound(catalog: Catalog, change: CatalogChange, declared: DeclaredConnectors): Promise<void> {
  const { files, archived } = change;
  if (!files?.size) return;
  const published = overlaid(catalog.pipelines, entriesAfter(catalog, { archived }, NODE_DEFINITIONS));
  const declarations = declarationsWith(
    { ...declaredAfter(catalog, change), ...declared, published },
    files,
    NODE_DEFINITIONS,
  );
  const problems: Problem[] = [];
  for (const [pipeline, file] of files) {
    for (const problem of checkPipeline(file, declarations, NODE_DEFINITIONS)) problems.push({ ...problem, pipeline });
    if (files.size > 1) await setImmediate();
  }
  refuseProblems(problems, files.size > 1);
}
