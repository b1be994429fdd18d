import type { Actor, PipelineFile } from "@signalbox/model";
import type { NodeRegistry } from "@signalbox/nodes";
import { LRUCache } from "lru-cache";
import type { RunRow } from "../storage/tables.ts";
import type { CompiledVersion } from "./compiled-version.ts";

export interface VersionBody {
  file: PipelineFile;
  publishedAt: number;
  by: Actor;
}

/** The rules under which a version is published now. One of the first release names none. */
const RULES = 2;

export const storedVersion = (body: VersionBody): string => JSON.stringify({ ...body, rules: RULES });

/** A stored version, with a file that means under today's rules what it meant when it was published. */
export function readVersion(stored: string, registry: NodeRegistry): VersionBody {
  const { rules, ...body }: VersionBody & { rules?: number } = JSON.parse(stored);
  if (rules === RULES) return body;
  const nodes = body.file.nodes.map((node) => {
    const config = registry.get(node.type)?.upgrade?.(node.config ?? {});
    return config ? { ...node, config } : node;
  });
  return { ...body, file: { ...body.file, nodes } };
}

export const versionId = (pipeline: string, version: number): string => `${pipeline} ${version}`;
/** The draft that a test run executes is stored as a version of its own. */
export const draftVersionId = (runId: string): string => `${runId}-draft!`;

export const versionIdOf = ({ id, pipeline, version }: RunRow): string =>
  version === 0 ? draftVersionId(id) : versionId(pipeline, version);

export const createVersionCache = () =>
  new LRUCache<string, CompiledVersion>({ maxSize: 40_000, sizeCalculation: (version) => version.nodes.size + 1 });
export type VersionCache = ReturnType<typeof createVersionCache>;
