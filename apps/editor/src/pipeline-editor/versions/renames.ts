import type { PipelineFile, PipelineNode } from "@signalbox/model";
import { nodesById, pinOf } from "../../graph/wiring.ts";
import { groupBy } from "../../ui/group-by.ts";
import { withRenames } from "../draft/naming.ts";

/** The nodes that only `file` has, each with the marks by which it would be known under another name, surest first. */
function marksOfUnmatched(file: PipelineFile, other: PipelineFile, pipelineId: string) {
  const isUnmatched = ({ id }: PipelineNode) => !nodesById(other).has(id);
  const nameless = withRenames(file, new Map(file.nodes.filter(isUnmatched).map(({ id }) => [id, "_"])), pipelineId);
  const nameOf = (id: string) => (nodesById(other).has(id) ? id : "_");
  const [leaving, entering] = [groupBy(file.edges, ({ from }) => from), groupBy(file.edges, ({ to }) => to)];
  return file.nodes.flatMap((node, index) => {
    if (!isUnmatched(node)) return [];
    const wires = [...(leaving.get(node.id) ?? []), ...(entering.get(node.id) ?? [])]
      .map((edge) => `${nameOf(edge.from)} ${pinOf(edge)} ${nameOf(edge.to)}`)
      .sort();
    const config = nameless.nodes[index]?.config ?? {};
    const marks = [[config, wires], node.label, node.position, wires.length > 0 && wires];
    return { id: node.id, marks: marks.map((mark) => mark && JSON.stringify([node.type, mark])) };
  });
}

/**
 * The new names of the nodes that were renamed between two files, by old name. A file does not record a rename, so a node
 * that has gone is paired with a new one of its type that has its fields and wires, its label, its place, or its wires.
 */
export function renamesBetween(before: PipelineFile, after: PipelineFile, pipelineId: string): Map<string, string> {
  const [gone, come] = [marksOfUnmatched(before, after, pipelineId), marksOfUnmatched(after, before, pipelineId)];
  const renames = new Map<string, string>();
  for (const kind of gone[0]?.marks.keys() ?? []) {
    const taken = new Set(renames.values());
    const candidates = groupBy(
      come.filter(({ id }) => !taken.has(id)),
      ({ marks }) => marks[kind],
    );
    for (const { id, marks } of gone) {
      const twin = marks[kind] && !renames.has(id) && candidates.get(marks[kind])?.shift();
      if (twin) renames.set(id, twin.id);
    }
  }
  return renames;
}
