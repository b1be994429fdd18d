import { isJsonObject, type Json, type JsonObject, type PipelineFile, type PipelineNode } from "@signalbox/model";
import { withField, withValueAt } from "@signalbox/nodes";
import { edgeFrom, nodesById, pinOf, pinsOf } from "../../graph/wiring.ts";

export type ConfigPath = readonly (string | number)[];

export function withNode(file: PipelineFile, id: string, edit: (node: PipelineNode) => PipelineNode): PipelineFile {
  const node = nodesById(file).get(id);
  const edited = node && edit(node);
  if (!edited || edited === node) return file;
  return { ...file, nodes: file.nodes.map((other) => (other === node ? edited : other)) };
}

export function withConfig(file: PipelineFile, id: string, path: ConfigPath, value: Json | undefined): PipelineFile {
  const edited = withNode(file, id, (node) => {
    const config = withValueAt(node.config, path, value);
    return withField(node, "config", isJsonObject(config) && Object.keys(config).length > 0 ? config : undefined);
  });
  const [before, after] = [nodesById(file).get(id), nodesById(edited).get(id)];
  return before && after && before !== after ? followPins(edited, before, after) : edited;
}

const rowCount = (config: JsonObject = {}): number =>
  Object.values(config).reduce<number>((sum, value) => sum + (Array.isArray(value) ? value.length : 0), 0);

/** Cases and branches are pins: their wires follow a new name, and go when their row goes. */
function followPins(file: PipelineFile, before: PipelineNode, after: PipelineNode): PipelineFile {
  const had = new Set(pinsOf(before).map(({ name }) => name));
  const has = new Set(pinsOf(after).map(({ name }) => name));
  const loose = new Set(file.edges.filter((edge) => edge.from === after.id && !has.has(pinOf(edge))));
  if (loose.size === 0) return file;
  const rowsAdded = rowCount(after.config) - rowCount(before.config);
  if (rowsAdded < 0) return { ...file, edges: file.edges.filter((edge) => !(loose.has(edge) && had.has(pinOf(edge)))) };

  // A name that is being retyped is empty for a moment, so its wires may have been loose before this change.
  const [renamed, ...others] = [...has].filter((name) => !had.has(name));
  const isRename = rowsAdded === 0 && others.length === 0 && new Set([...loose].map(pinOf)).size === 1;
  if (renamed === undefined || !isRename) return file;
  return { ...file, edges: file.edges.map((edge) => (loose.has(edge) ? edgeFrom(edge.from, renamed, edge.to) : edge)) };
}
