import { withNewNames } from "@signalbox/engine";
import type { PipelineFile } from "@signalbox/model";

/* Each file has a twin in which every node has another name. A run that moves between the two must not notice. */

const MARK = "Twin";
export const twinName = (name: string) => name + MARK;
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
