/* What a change to the catalog would break: in published versions that stay, and in versions with live runs. */

import { setImmediate } from "node:timers/promises";
import { type Catalog, type CatalogChange, type PipelineEntry, type Tie, versionId } from "@signalbox/engine";
import { type Declarations, isSameJson, METADATA_MODEL, type Param, type PipelineFile } from "@signalbox/model";
import type { Break } from "@signalbox/model/api";
import { breakage, NODE_DEFINITIONS, paramLists, pipelineCalls, signalUses } from "@signalbox/nodes";
import { LRUCache } from "lru-cache";
import type { Services } from "../services.ts";
import { liveRunsByVersion } from "./live-runs.ts";

/** What a version relies on, or a change alters, each as a kind and a name. */
type Ties = Set<`${"signal" | "waits for" | "model" | "pipeline"} ${string}`>;

/** A change, the catalog once it is made, and the pipelines' entries that differ in it. */
export interface Outcome {
  change: CatalogChange;
  after: Declarations;
  entries: ReadonlyMap<string, PipelineEntry>;
}

const changedNames = <Item>(before: ReadonlyMap<string, Item>, changes: ReadonlyMap<string, Item | null> = new Map()) =>
  [...changes].flatMap(([name, item]) => (!isSameJson(before.get(name), item ?? undefined) ? name : []));

const takers = (entry: PipelineEntry | undefined) =>
  new Map(
    (entry?.archived === false ? entry.uses : [])
      .filter(({ role }) => role !== "emit")
      .map(({ signal, node, role }) => [`${node} ${role} ${signal}`, signal]),
  );

function alteredBy(catalog: Catalog, { change, entries }: Outcome): Ties {
  const models = new Set(changedNames(catalog.models, change.models));
  const altered: Ties = new Set([...models].map((name) => `model ${name}` as const));
  for (const name of changedNames(catalog.signals, change.signals)) altered.add(`signal ${name}`);
  if (models.size > 0) {
    const isAltered = (params: readonly Param[] = []) => params.some(({ type }) => models.has(type));
    for (const [name, { params }] of catalog.signals) if (isAltered(params)) altered.add(`signal ${name}`);
    for (const { id, signature } of catalog.pipelines.values())
      if (isAltered(signature?.params) || isAltered(signature?.returns)) altered.add(`pipeline ${id}`);
  }
  for (const [id, entry] of entries) {
    const before = catalog.pipelines.get(id);
    if (before?.version && !isSameJson([before.signature, before.archived], [entry.signature, entry.archived]))
      altered.add(`pipeline ${id}`);
    const [was, is] = [takers(before), takers(entry)];
    for (const [use, signal] of [...was, ...is]) if (was.has(use) !== is.has(use)) altered.add(`waits for ${signal}`);
  }
  return altered;
}

const tiesOf = ({ uses, calls }: Pick<PipelineEntry, "uses" | "calls">, types: string[] = []): Ties =>
  new Set([
    ...uses.map(({ signal }) => `signal ${signal}` as const),
    // An emit can name the node that is to take it.
    ...uses.flatMap(({ signal, role }) => (role === "emit" ? (`waits for ${signal}` as const) : [])),
    ...calls.map((id) => `pipeline ${id}` as const),
    ...[METADATA_MODEL, ...types].map((type) => `model ${type}` as const),
  ]);

function tiesOfFile(file: PipelineFile): Ties {
  const calls = pipelineCalls(file, NODE_DEFINITIONS).map(({ pipeline }) => pipeline);
  const params = file.nodes.flatMap((node) => paramLists(node, NODE_DEFINITIONS).flatMap(([, list]) => list));
  const types = params.map(({ type }) => type);
  return tiesOf({ uses: signalUses(file, NODE_DEFINITIONS), calls }, types);
}

/** The pipelines that a change may break. Of an older version with live runs, the catalog knows nothing. */
function suspects(catalog: Catalog, altered: Ties, live: Map<string, Map<number, number>>): PipelineEntry[] {
  const tied = [...altered].flatMap((tie) => catalog.tiedTo(tie.replace(/^waits for /, "signal ") as Tie));
  const older = [...live].flatMap(([id, runs]) => {
    const entry = catalog.pipelines.get(id);
    return entry && (runs.size > 1 || !runs.has(entry.version)) ? entry : [];
  });
  return [...new Set([...tied, ...older])].sort((a, b) => (a.id < b.id ? -1 : 1));
}

export class BreakFinder {
  /** By version, which never changes, so that a file is read again only if a change concerns it. */
  private readonly ties = new LRUCache<string, Ties>({ maxSize: 500_000, sizeCalculation: ({ size }) => size });

  constructor(private readonly services: Pick<Services, "engine" | "store">) {}

  async find(catalog: Catalog, outcome: Outcome): Promise<Break[]> {
    const altered = alteredBy(catalog, outcome);
    if (altered.size === 0) return [];
    const isAltered = (ties: Ties) => [...ties].some((tie) => altered.has(tie));
    // An entry does not say which Models its version uses.
    const altersModels = [...altered].some((tie) => tie.startsWith("model "));
    const live = await liveRunsByVersion(this.services.store);
    const breaks: Break[] = [];
    for (const entry of altersModels ? [...catalog.pipelines.values()] : suspects(catalog, altered, live)) {
      const next = outcome.entries.get(entry.id) ?? entry;
      const stays = entry.version > 0 && !entry.archived && !next.archived && next.version === entry.version;
      const runs = live.get(entry.id);
      for (const version of new Set([...(stays ? [entry.version] : []), ...(runs?.keys() ?? [])])) {
        const id = versionId(entry.id, version);
        const known = this.ties.get(id) ?? (version === entry.version && !altersModels ? tiesOf(entry) : undefined);
        if (known && !isAltered(known)) continue;
        const stored = await this.services.engine.read.version(entry.id, version);
        if (!stored) continue;
        // A version runs with what the server declares, whatever copies it carries.
        const file = { ...stored.file, signals: undefined, models: undefined };
        const ties = tiesOfFile(file);
        this.ties.set(id, ties);
        const place = { pipeline: entry.id, version, published: stays && version === entry.version };
        for (const { fixes: _, ...problem } of isAltered(ties)
          ? breakage(file, catalog, outcome.after, NODE_DEFINITIONS)
          : [])
          breaks.push({ ...place, liveRuns: runs?.get(version) ?? 0, ...problem });
        await setImmediate();
      }
    }
    return breaks;
  }
}
