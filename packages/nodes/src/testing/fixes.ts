import { asObject, type Fix, type PipelineFile } from "@signalbox/model";
import { withValueAt } from "../parts/edits.ts";

export const withFix = (file: PipelineFile, { edits }: Fix): PipelineFile => ({
  ...file,
  nodes: edits.reduce(
    (nodes, { node: id, path, value }) =>
      nodes.map((node) =>
        node.id === id ? { ...node, config: asObject(withValueAt(node.config, path, value)) } : node,
      ),
    file.nodes,
  ),
});
