import type { Actor, PipelineFile } from "@signalbox/model";
import { NODE_DEFINITIONS } from "@signalbox/nodes";
import { LRUCache } from "lru-cache";
import type { Batch } from "../batch/batch.ts";
import { CompiledVersion } from "./compiled-version.ts";

export interface VersionBody {
  file: PipelineFile;
  publishedAt: number;
  by: Actor;
  /** The rules that it was published under: `RULES`, or none for those of the first release. */
  rules?: number;
}

export const RULES = 2;

/** A stored version, with a file that means under today's rules what it meant when it was published. */
export function readVersion(stored: string): VersionBody {
  const body: VersionBody = JSON.parse(stored);
  if (body.rules === RULES) return body;
  const nodes = body.file.nodes.map((node) => {
    const config = NODE_DEFINITIONS.get(node.type)?.upgrade?.(node.config ?? {});
    return config ? { ...node, config } : node;
  });
  return { ...body, file: { ...body.file, nodes }, rules: RULES };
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
    version = new CompiledVersion(readVersion(row.body).file, NODE_DEFINITIONS, batch.services.adaptNode);
    versions.set(id, version);
  }
  batch.loadedVersions.set(id, version);
  return version;
}
