/* Changes to what is published and declared. Each runs in a batch of its own. */
import type { Act, Actor, PipelineFile } from "@signalbox/model";
import { checkPipeline, declarationsWith, refuseProblems } from "@signalbox/nodes";
import type { Catalog, PipelineEntry } from "../catalog/catalog.ts";
import {
  type CatalogChange,
  entriesAfter,
  refuseFaultyDeclarations,
  refuseTakenPaths,
  withDeclarationsOf,
} from "../catalog/change.ts";
import { entryOf } from "../catalog/entry.ts";
import { readVersion, storedVersion, versionId } from "../catalog/versions.ts";
import { planRequeue } from "../signals/requeue.ts";
import { audit } from "../state/audit.ts";
import { holdRunsNamedBy } from "../state/known-runs.ts";
import type { Reading, Writing } from "../state/run.ts";
import type { Command } from "../state/run-batch.ts";
import { changeCatalog } from "./change-catalog.ts";
import { type DocumentWrite, writeDocuments } from "./documents.ts";
import { changeSchedules, wantSchedules } from "./schedules.ts";

export function requireSound({ catalog, nodes }: Reading, id: string, file: PipelineFile): void {
  refuseProblems(checkPipeline(file, declarationsWith(catalog, [[id, file]], nodes), nodes));
}

function addVersion({ id, version }: PipelineEntry, file: PipelineFile, by: Actor) {
  return (write: Writing) => {
    const body = storedVersion({ file, publishedAt: write.now, by });
    write.table("versions").insert({ id: versionId(id, version), body });
    holdRunsNamedBy(write.values, versionId(id, version), file, write.nodes);
  };
}

function changePipeline(read: Reading, entry: PipelineEntry, file: PipelineFile | undefined, by: Actor) {
  const { id, version, archived } = entry;
  const restored = file || archived ? undefined : read.table("versions").get(versionId(id, version), null);
  return [
    changeCatalog(read, "pipeline", id, entry),
    changeSchedules(read, id, file ?? (restored && readVersion(restored.body, read.nodes).file)),
    ...(file ? [addVersion(entry, file, by), planRequeue(read, entryOf(read.catalog, id), entry)] : []),
  ];
}

export interface ChangeOptions {
  /** Who publishes its files. */
  by?: Actor;
  /** Written in the same commit. */
  documents?: DocumentWrite[];
  acts?: Act[];
  /** Sees the catalog at the moment of the change, and refuses by throwing a `Fault`. */
  check?(catalog: Catalog): void;
}

/** Makes all of a change or none of it. The caller has checked its files. */
export const applyChange =
  (
    change: CatalogChange,
    { by = { kind: "server" }, documents = [], acts = [], check }: ChangeOptions = {},
  ): Command<void> =>
  (read) => {
    const { catalog, nodes } = read;
    check?.(catalog);
    refuseFaultyDeclarations(catalog, change);
    const entries = entriesAfter(catalog, change, nodes);
    refuseTakenPaths(catalog, entries);
    for (const id of entries.keys()) wantSchedules(read, id);
    const changes = [
      writeDocuments(documents)(read),
      ...[...(change.signals ?? [])].map(([name, signal]) => changeCatalog(read, "signal", name, signal)),
      ...[...(change.models ?? [])].map(([name, model]) => changeCatalog(read, "model", name, model)),
      ...[...entries.values()].flatMap((entry) => changePipeline(read, entry, change.files?.get(entry.id), by)),
    ];
    return (write) => {
      for (const one of changes) one(write);
      for (const act of acts) audit(write, act);
    };
  };

export interface PublishOptions {
  /** The caller has checked the file. */
  checked?: boolean;
}

/** Makes a file the pipeline's next version, and declares the signals and Models in it that do not exist yet. */
export const publish =
  (id: string, file: PipelineFile, by: Actor, { checked }: PublishOptions): Command<{ id: string; version: number }> =>
  (read) => {
    if (!checked) requireSound(read, id, file);
    const version = entryOf(read.catalog, id).version + 1;
    const change = withDeclarationsOf([file], { files: new Map([[id, file]]) }, read.catalog, read.nodes);
    const apply = applyChange(change, { by })(read);
    return (write) => {
      apply(write);
      return { id, version };
    };
  };

export const setHalted =
  (id: string, halted: boolean): Command<void> =>
  (read) =>
    changeCatalog(read, "pipeline", id, { ...entryOf(read.catalog, id), halted });
