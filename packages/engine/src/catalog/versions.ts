import type { Actor, PipelineFile } from "@signalbox/model";
import { LRUCache } from "lru-cache";
import type { Batch } from "../batch/batch.ts";
import { CompiledVersion } from "./compiled-version.ts";

export interface VersionBody {
  file: PipelineFile;
  publishedAt: number;
  by: Actor;
}

export const versionId = (pipeline: string, version: number): string => `${pipeline} ${version}`;
/** The draft that a test run executes is stored as a version of its own. */
export const draftVersionId = (runId: string): string => `${runId}-draft!`;

export const createVersionCache = () =>
  new LRUCache<string, CompiledVersion>({ maxSize: 40_000, sizeCalculation: (version) => version.nodes.size + 1 });
export type VersionCache = ReturnType<typeof createVersionCache>;

export function wantVersion(batch: Batch, id: string): void {
  if (!batch.services.versions.has(id)) batch.table("versions").want(id, null);
}

export function loadVersion(batch: Batch, id: string): CompiledVersion {
  const { versions } = batch.services;
  let version = batch.loadedVersions.get(id) ?? versions.get(id);
  if (!version) {
    const row = batch.table("versions").get(id, null);
    if (!row) throw new Error(`The version "${id}" is missing.`);
    version = new CompiledVersion((JSON.parse(row.body) as VersionBody).file, batch.services.adaptNode);
    versions.set(id, version);
  }
  batch.loadedVersions.set(id, version);
  return version;
}
