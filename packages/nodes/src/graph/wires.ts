import { wirePath } from "@signalbox/expressions";
import type { PipelineFile, PipelineNode } from "@signalbox/model";
import { templatesIn } from "../config/shape.ts";
import type { Fields, NodeRegistry } from "../definition.ts";

/** A field whose whole value is one path into a node's outputs. */
export interface DataWire {
  from: string;
  /** The path in the outputs of `from`. */
  output: string[];
  to: string;
  /** The path in the config of `to`. */
  input: string[];
}

const knownWires = new WeakMap<PipelineNode, { fields: Fields | undefined; wires: DataWire[] }>();

function wiresInto(node: PipelineNode, fields: Fields | undefined): DataWire[] {
  const known = knownWires.get(node);
  if (known && known.fields === fields) return known.wires;
  const wires = templatesIn(fields ?? {}, node.config ?? {}).flatMap(({ path, text }) => {
    const [from, ...output] = wirePath(text) ?? [];
    return from === undefined || from === node.id ? [] : { from, output, to: node.id, input: path.map(String) };
  });
  knownWires.set(node, { fields, wires });
  return wires;
}

/** The wires between a file's nodes. A wire stays the same object while the node that it enters does. */
export function dataWires(file: Pick<PipelineFile, "nodes">, registry: NodeRegistry): DataWire[] {
  const ids = new Set(file.nodes.map((node) => node.id));
  return file.nodes
    .flatMap((node) => wiresInto(node, registry.get(node.type)?.fields))
    .filter((wire) => ids.has(wire.from));
}

/** The nodes from which edges lead to this one, nearest first. On a cycle, it is among them. */
export function upstreamOf(file: Pick<PipelineFile, "edges">, nodeId: string): Set<string> {
  const sources = new Map<string, string[]>();
  for (const { from, to } of file.edges) {
    const known = sources.get(to);
    if (known) known.push(from);
    else sources.set(to, [from]);
  }
  const upstream = new Set(sources.get(nodeId));
  for (const id of upstream) for (const source of sources.get(id) ?? []) upstream.add(source);
  return upstream;
}
