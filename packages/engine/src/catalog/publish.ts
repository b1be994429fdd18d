import { type Actor, type Declarations, ownField, type PipelineFile } from "@signalbox/model";
import { checkPipeline, declarationsWith, NODE_DEFINITIONS, refuseProblems } from "@signalbox/nodes";
import type { Batch } from "../batch/batch.ts";
import { admitLater } from "../runs/admission.ts";
import { planSchedules } from "../timers/schedules.ts";
import type { Catalog, PipelineEntry } from "./catalog.ts";
import { planCatalogChange } from "./declare.ts";
import { entryOf, nextEntry } from "./entry.ts";
import { RULES, type VersionBody, versionId } from "./versions.ts";

export function requireSound(id: string, file: PipelineFile, declarations: Declarations): void {
  refuseProblems(checkPipeline(file, declarationsWith(declarations, [[id, file]], NODE_DEFINITIONS), NODE_DEFINITIONS));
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

/** Makes a file the pipeline's next version, and declares the signals and Models in it that do not exist yet. */
export function publish(batch: Batch, id: string, file: PipelineFile, by: Actor, checked = false): number {
  const { catalog } = batch;
  if (!checked) requireSound(id, file, catalog);
  const before = entryOf(catalog, id);
  const entry = nextEntry(before, file, NODE_DEFINITIONS);
  refuseTakenPaths(catalog, entry);
  const named = new Set([...Object.keys(file.signals ?? {}), ...entry.uses.map(({ signal }) => signal)]);
  const signals = [...named].filter((name) => !catalog.signals.has(name));
  const models = Object.entries(file.models ?? {}).filter(([name]) => !catalog.models.has(name));
  const changes = [
    planCatalogChange(batch, "pipeline", id).bind(null, entry),
    ...signals.map((name) =>
      planCatalogChange(batch, "signal", name).bind(null, ownField(file.signals, name) ?? { params: [] }),
    ),
    ...models.map(([name, model]) => planCatalogChange(batch, "model", name).bind(null, model)),
    planSchedules(batch, id, file),
  ];
  batch.loader.awaitAnswers();
  for (const change of changes) change();
  const body: VersionBody = { file, publishedAt: batch.now, by, rules: RULES };
  batch.table("versions").put({ id: versionId(id, entry.version), body: JSON.stringify(body) });
  if (before.settings.concurrency) admitLater(batch, id);
  return entry.version;
}

export function setHalted(batch: Batch, id: string, halted: boolean): void {
  const change = planCatalogChange(batch, "pipeline", id);
  batch.loader.awaitAnswers();
  change({ ...entryOf(batch.catalog, id), halted });
}

export function setArchived(batch: Batch, id: string, archived: boolean): void {
  const entry = { ...entryOf(batch.catalog, id), archived };
  if (!archived) refuseTakenPaths(batch.catalog, entry);
  const change = planCatalogChange(batch, "pipeline", id);
  const published = archived ? undefined : batch.table("versions").get(versionId(id, entry.version), null);
  const changeSchedules = planSchedules(batch, id, published && (JSON.parse(published.body) as VersionBody).file);
  batch.loader.awaitAnswers();
  change(entry);
  changeSchedules();
}
