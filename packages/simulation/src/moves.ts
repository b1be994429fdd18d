import { withNewNames } from "@signalbox/engine";
import { isLive, type PipelineFile } from "@signalbox/model";
import type { Situation } from "./situation.ts";

/* Each file has a twin in which every node has another name. A run that moves between the two must not notice. */

const MARK = "Twin";
const twinName = (name: string) => name + MARK;
export const plainName = (name: string): string => name.replace(MARK, "");

export function twinOf(file: PipelineFile): PipelineFile {
  const names = file.nodes.map(({ id }) => [id, twinName(id)] as const);
  return {
    ...file,
    nodes: file.nodes.map((node) => ({
      ...node,
      id: twinName(node.id),
      config: withNewNames(node.config ?? {}, names),
    })),
    edges: file.edges.map((edge) => ({ ...edge, from: twinName(edge.from), to: twinName(edge.to) })),
  };
}

/** The first two versions are the twins of the next two, and those are published in turn from then on. */
export const TWIN_VERSIONS = 2;

/** Moves any run to its twin or back. Without `mapped`, the move cannot know the new names. */
export function moveAnyRun(history: Situation, mapped: boolean) {
  const { chance, disk, engine, world } = history;
  const run = chance.any(disk.rows("runs").filter(({ status }) => isLive(status) || status === "failed"));
  if (!run) return undefined;
  const isOnTwin = run.version <= TWIN_VERSIONS;
  const to = isOnTwin ? run.version + TWIN_VERSIONS : ((run.version - 1) % 2) + 1;
  if (to > history.versionOf(run.pipeline)) return undefined;
  const names = world.fileOf(run).nodes.map(({ id }) => [id, isOnTwin ? plainName(id) : twinName(id)]);
  const options = { to, from: run.version, nodes: mapped ? Object.fromEntries(names) : {} };
  history.log("move", run.id, "to", to, { mapped });
  return engine.orderMove(run.pipeline, options, { kind: "server" }).then((order) => engine.move(run.id, order));
}
