/* Changes to the catalog. Each runs in a batch of its own. */
import {
  type Actor,
  BUILT_IN_SIGNALS,
  BUILT_IN_TYPES,
  Fault,
  type ModelDeclaration,
  notFound,
  ownField,
  type PipelineFile,
  type SignalDeclaration,
} from "@signalbox/model";
import { checkPipeline, declarationsWith, refuseProblems } from "@signalbox/nodes";
import type { Catalog, PipelineEntry } from "../catalog/catalog.ts";
import { entryOf, nextEntry } from "../catalog/entry.ts";
import { readVersion, storedVersion, versionId } from "../catalog/versions.ts";
import { holdRunsNamedBy } from "../state/known-runs.ts";
import type { Reading } from "../state/run.ts";
import type { Command } from "../state/run-batch.ts";
import { workRow } from "../state/work.ts";
import { atOnce } from "../storage/keys.ts";
import { changeCatalog } from "./change-catalog.ts";
import { changeSchedules } from "./schedules.ts";

export function requireSound({ catalog, nodes }: Reading, id: string, file: PipelineFile): void {
  refuseProblems(checkPipeline(file, declarationsWith(catalog, [[id, file]], nodes), nodes));
}

function refuseTakenPaths(catalog: Catalog, { id, webhooks }: PipelineEntry): void {
  if (webhooks.length === 0) return;
  const others = [...catalog.pipelines.values()].filter((other) => other.id !== id && !other.archived);
  const owners = new Map(others.flatMap((other) => other.webhooks.map(({ path }) => [path, other.id] as const)));
  const taken = webhooks.filter(({ path }) => owners.has(path));
  const message = (path: string) => `The pipeline "${owners.get(path)}" already listens at the path "${path}".`;
  refuseProblems(
    taken.map(({ node, path }) => ({ code: "webhook-path-taken", node, field: "path", message: message(path) })),
  );
}

export interface PublishOptions {
  /** The caller has checked the file. */
  checked?: boolean;
}

/** Makes a file the pipeline's next version, and declares the signals and Models in it that do not exist yet. */
export const publish =
  (id: string, file: PipelineFile, by: Actor, { checked }: PublishOptions): Command<{ id: string; version: number }> =>
  (read) => {
    const { catalog } = read;
    if (!checked) requireSound(read, id, file);
    const before = entryOf(catalog, id);
    const entry = nextEntry(before, file, read.nodes);
    refuseTakenPaths(catalog, entry);
    const named = new Set([...Object.keys(file.signals ?? {}), ...entry.uses.map(({ signal }) => signal)]);
    const signals = [...named].filter((name) => !catalog.signals.has(name));
    const models = Object.entries(file.models ?? {}).filter(([name]) => !catalog.models.has(name));
    const changes = [
      changeCatalog(read, "pipeline", id, entry),
      ...signals.map((name) => changeCatalog(read, "signal", name, ownField(file.signals, name) ?? { params: [] })),
      ...models.map(([name, model]) => changeCatalog(read, "model", name, model)),
      changeSchedules(read, id, file),
    ];
    return (write) => {
      for (const change of changes) change(write);
      write
        .table("versions")
        .insert({ id: versionId(id, entry.version), body: storedVersion({ file, publishedAt: write.now, by }) });
      holdRunsNamedBy(write.values, versionId(id, entry.version), file, write.nodes);
      // The new limit holds from the next batch on.
      if (before.settings.concurrency)
        write.table("work").insert(workRow(write.newId(), atOnce(write.now), { kind: "admit", pipeline: id }));
      return { id, version: entry.version };
    };
  };

export const setHalted =
  (id: string, halted: boolean): Command<void> =>
  (read) =>
    changeCatalog(read, "pipeline", id, { ...entryOf(read.catalog, id), halted });

export const setArchived =
  (id: string, archived: boolean): Command<void> =>
  (read) => {
    const entry = { ...entryOf(read.catalog, id), archived };
    if (!archived) refuseTakenPaths(read.catalog, entry);
    const published = archived ? undefined : read.table("versions").get(versionId(id, entry.version), null);
    const changes = [
      changeCatalog(read, "pipeline", id, entry),
      changeSchedules(read, id, published && readVersion(published.body, read.nodes).file),
    ];
    return (write) => {
      for (const change of changes) change(write);
    };
  };

const isBuiltInType = (type: string) => (BUILT_IN_TYPES as readonly string[]).includes(type);

/** Sees what is declared at the moment of the change, and refuses by throwing a `Fault`. */
export type Precondition<Declaration> = (current: Declaration | undefined) => void;

export const declareSignal =
  (name: string, declaration: SignalDeclaration | null, check?: Precondition<SignalDeclaration>): Command<void> =>
  (read) => {
    const { signals, models } = read.catalog;
    if (BUILT_IN_SIGNALS.has(name)) throw new Fault("built-in-signal", `The signal "${name}" is built in.`);
    if (!declaration && !signals.has(name)) throw notFound("signal", name);
    check?.(signals.get(name));
    const unknown = declaration?.params.find(({ type }) => !isBuiltInType(type) && !models.has(type));
    if (unknown) {
      const known = `${BUILT_IN_TYPES.join(", ")} or the name of a Model`;
      throw new Fault(
        "unknown-model",
        `The parameter "${unknown.name}" has the type "${unknown.type}". A type is ${known}.`,
      );
    }
    return changeCatalog(read, "signal", name, declaration);
  };

export const declareModel =
  (name: string, declaration: ModelDeclaration | null, check?: Precondition<ModelDeclaration>): Command<void> =>
  (read) => {
    const { signals, models } = read.catalog;
    if (isBuiltInType(name) && !models.has(name))
      throw new Fault("reserved-name", `"${name}" is a built-in type, so no Model can have that name.`);
    if (!declaration) {
      if (!models.has(name)) throw notFound("Model", name);
      // A strict signal would otherwise stop checking that parameter, and nobody would know.
      const [user] = [...signals].find(([, { params }]) => params.some(({ type }) => type === name)) ?? [];
      if (user)
        throw new Fault("model-in-use", `The signal "${user}" has a parameter of this Model. Change that first.`);
    }
    check?.(models.get(name));
    return changeCatalog(read, "model", name, declaration);
  };
