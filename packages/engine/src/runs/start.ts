import { type Actor, Fault, type Json, type JsonObject, type PipelineFile, toKey } from "@signalbox/model";
import { NODE_DEFINITIONS, signalUses } from "@signalbox/nodes";
import type { Batch } from "../batch/batch.ts";
import type { PipelineEntry } from "../catalog/catalog.ts";
import { CompiledVersion } from "../catalog/compiled-version.ts";
import { requireSound } from "../catalog/publish.ts";
import { draftVersionId, RULES, type VersionBody } from "../catalog/versions.ts";
import { toEmission } from "../signals/emit.ts";
import { postStarter } from "../signals/sessions.ts";
import { indexKey } from "../storage/keys.ts";
import { createRun, loadSource, type Origin, type Source, type Start, wantSource } from "./create.ts";
import { findRun, type LoadedRun } from "./loaded-run.ts";
import { checkedMetadata } from "./metadata.ts";

export interface StartRequest {
  pipeline: string;
  by: Actor;
  /** For the `manual` trigger. */
  payload?: Json;
  metadata?: Json;
  /** One key, one run of this pipeline. */
  idempotencyKey?: string;
  /** Start here instead: at a webhook, or in a test run at any trigger. */
  trigger?: { node: string; outputs: JsonObject; version?: number };
  traceparent?: string;
  /** Makes it a test run of this draft. */
  draft?: PipelineFile;
}

export function startable(entry: PipelineEntry): PipelineEntry {
  if (entry.version === 0) throw new Fault("not-published", `The pipeline "${entry.id}" is not published.`);
  if (entry.archived) throw new Fault("archived", `The pipeline "${entry.id}" is archived.`);
  return entry;
}

export function manualStart({ pipeline, version }: Source, payload: Json): Start {
  if (version.manual) return { triggers: [version.manual], outputs: { payload } };
  throw new Fault("no-manual-trigger", `The pipeline "${pipeline}" has no Manual Start node.`);
}

function startOf(source: Source, { trigger, payload = {} }: StartRequest): Start {
  if (!trigger) return manualStart(source, payload);
  if (source.version.triggers.includes(trigger.node)) return { triggers: [trigger.node], outputs: trigger.outputs };
  throw new Fault("unknown-node", `The node "${trigger.node}" is no trigger of this pipeline.`);
}

/** Gives the new run or, if its idempotency key was seen before, the run that it started then. */
export function startRun(batch: Batch, request: StartRequest): { run: LoadedRun; isNew: boolean } {
  const { pipeline, idempotencyKey, draft, trigger, by, traceparent } = request;
  const entry = batch.catalog.pipelines.get(pipeline);
  const startMark = idempotencyKey === undefined ? undefined : `start ${pipeline} ${indexKey(idempotencyKey)}`;
  if (entry?.version) wantSource(batch, entry);
  const mark = startMark === undefined ? undefined : batch.marks.get(startMark, startMark);
  const earlier = mark && findRun(batch, mark.body);
  if (earlier) return { run: earlier, isNew: false };

  // A webhook's caller cannot give metadata, and a test run need not, so neither is held to its Model without it.
  const given = request.metadata ?? (trigger || draft ? undefined : {});
  const metadata = given === undefined ? undefined : checkedMetadata(given, batch.catalog);
  const origin: Origin = { by, metadata: request.metadata ? metadata : undefined, lineage: { traceparent } };
  let run: LoadedRun;
  if (draft) run = startTestRun(batch, request, draft, origin);
  else if (!entry) throw new Fault("not-found", `There is no published pipeline "${pipeline}".`, 404);
  else {
    const source = loadSource(batch, startable(entry), trigger?.version);
    run = createRun(batch, source, startOf(source, request), origin);
  }
  // A provider can send an event only under the same id, so one that was turned away must not count as seen.
  if (startMark !== undefined && (run.live || by.kind !== "webhook")) {
    run.body.startMark = startMark;
    batch.marks.put({ id: startMark, body: run.id });
  }
  return { run, isNew: true };
}

function startTestRun(batch: Batch, request: StartRequest, file: PipelineFile, origin: Origin): LoadedRun {
  requireSound(request.pipeline, file, batch.catalog);
  const version = new CompiledVersion(file, NODE_DEFINITIONS);
  const source = { pipeline: request.pipeline, number: 0, version };
  const [first] = version.triggers;
  const fallback = version.manual || !first ? undefined : { node: first, outputs: { payload: request.payload ?? {} } };
  const start = startOf(source, { ...request, trigger: request.trigger ?? fallback });
  const use = signalUses(file, NODE_DEFINITIONS).find(({ node }) => node === start.triggers[0]);
  if (use) {
    const { key = null } = start.outputs;
    start.session = use.role === "session";
    start.key = key !== null ? toKey(key) : start.session ? "test" : null;
    start.signal = use.signal;
    start.outputs = { payload: {}, ...start.outputs, key: start.key };
  }
  const id = batch.newId();
  const stored: VersionBody = { file, publishedAt: batch.now, by: origin.by, rules: RULES };
  batch.table("versions").put({ id: draftVersionId(id), body: JSON.stringify(stored) });
  const run = createRun(batch, source, start, { ...origin, realm: id }, id);
  if (use && start.session) {
    const fields = { signal: use.signal, key: start.key, payload: start.outputs.payload };
    postStarter(run, toEmission(batch, fields, { ...origin, realm: id }));
  }
  return run;
}
